//! Prints the nanoseconds per seed of the scheme named as its argument, on the workload of
//! tools/bench/peers/maseval_derive.py: 2,000 tasks, each with 100 logged paths.

use std::{env, error::Error, hint::black_box, time::Instant};

use seedpath::{DefaultSeedGenerator, SeedGenerator};

fn main() -> Result<(), Box<dyn Error>> {
    let scheme = env::args().nth(1).ok_or("usage: bench classic|wide")?.parse()?;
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
    println!("{}", start.elapsed().as_secs_f64() * 1e9 / (tasks.len() * paths.len()) as f64);
    Ok(())
}
