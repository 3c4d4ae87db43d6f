//! Prints the nanoseconds per item of the workload named as its argument.
//!
//! - `classic` or `wide` derives the seeds of tools/bench/peers/maseval_derive.py: 2,000 tasks, each with 100 logged paths.
//! - `uniform` fills a million uniform doubles, as `fill-random` of tools/bench/peers/numpy_streams.py does.

use std::{env, error::Error, hint::black_box, time::Instant};

use seedpath::{DefaultSeedGenerator, Scheme, SeedGenerator, numpy::Generator};

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = match env::args().nth(1).ok_or("usage: bench classic|wide|uniform")?.as_str() {
        "uniform" => seconds_per_double(),
        scheme => seconds_per_seed(scheme.parse()?)?,
    };
    println!("{}", seconds * 1e9);
    Ok(())
}

fn seconds_per_seed(scheme: Scheme) -> Result<f64, seedpath::Error> {
    let tasks: Vec<_> = (0..2000).map(|index| format!("task_{index}")).collect();
    let paths: Vec<_> = (0..100).map(|index| format!("agents/agent_{index}")).collect();
    let root = DefaultSeedGenerator::new(42, scheme);
    let start = Instant::now();
    for task in &tasks {
        let run = root.for_task(task).for_repetition(0)?;
        for path in &paths {
            black_box(run.derive_seed(path)?);
        }
        // Keeps the optimiser from dropping a log that nobody reads.
        black_box(&run);
    }
    Ok(start.elapsed().as_secs_f64() / (tasks.len() * paths.len()) as f64)
}

/// The best of five passes, as NumPy's script reports.
fn seconds_per_double() -> f64 {
    let mut rng = Generator::new(42);
    let mut values = vec![1.0; 1_000_000];
    let passes = [(); 5].map(|()| {
        let start = Instant::now();
        rng.fill_random(black_box(&mut values));
        black_box(&values);
        start.elapsed().as_secs_f64()
    });
    passes.into_iter().fold(f64::INFINITY, f64::min) / values.len() as f64
}
