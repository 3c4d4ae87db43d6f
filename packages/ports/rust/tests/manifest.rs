//! What the vectors cannot reach: threads, long logs and the messages of refusals.

use std::thread;

use seedpath::{DefaultSeedGenerator, Error, Scheme, SeedGenerator, build_manifest, read_manifest};

#[test]
fn threads_and_a_long_log_lose_no_record() -> Result<(), Error> {
    let task = DefaultSeedGenerator::new(42, Scheme::Wide).for_task("t");
    let runs = (0..4).map(|index| task.for_repetition(index)).collect::<Result<Vec<_>, _>>()?;
    thread::scope(|scope| {
        for run in &runs {
            scope.spawn(|| (0..1500).for_each(|path| _ = run.derive_seed(&path.to_string()).unwrap()));
        }
    });
    let rows = read_manifest(&build_manifest(&runs)?)?;
    assert_eq!(rows.len(), runs.len());
    for (row, run) in rows.iter().zip(&runs) {
        assert_eq!(row.seeds.len(), 1500);
        for (path, &seed) in &row.seeds {
            assert_eq!(run.derive_seed(path)?, Some(seed));
        }
    }
    Ok(())
}

#[test]
fn a_refusal_names_the_generator_or_the_line() -> Result<(), Error> {
    let root = DefaultSeedGenerator::new(42, Scheme::Classic);
    let task = root.for_task("t");
    assert!(build_manifest([&task, &root]).unwrap_err().to_string().contains("position 1 has no task"));

    let line = build_manifest([&task])?;
    let refusal = read_manifest(&format!("{line}\n{}", line.replace("null", "-1"))).unwrap_err();
    assert!(refusal.to_string().starts_with("line 3 of the manifest cannot be read: rep_index is not"), "{refusal}");
    Ok(())
}

#[test]
fn a_context_that_is_cut_short_is_refused() {
    let saved = DefaultSeedGenerator::new(42, Scheme::Classic).for_task("é\n").save_context();
    for (end, _) in saved.char_indices() {
        assert_eq!(DefaultSeedGenerator::restore_context(&saved[..end]).unwrap_err().code(), "invalid-context");
    }
}

#[test]
fn a_large_number_in_a_context_keeps_every_digit() -> Result<(), Error> {
    let saved = DefaultSeedGenerator::new(u128::MAX, Scheme::Classic).save_context();
    let as_number = saved.replace(&format!(r#""{}""#, u128::MAX), &u128::MAX.to_string());
    assert_ne!(as_number, saved);
    assert_eq!(DefaultSeedGenerator::restore_context(&as_number)?.save_context(), saved);
    Ok(())
}

#[test]
fn an_unknown_member_is_ignored_whatever_it_holds() -> Result<(), Error> {
    let saved = DefaultSeedGenerator::new(42, Scheme::Classic).save_context();
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    let extended = saved.replace('}', &format!(r#","\ud800":["\udc00",1e999,{deep}]}}"#));
    assert_eq!(DefaultSeedGenerator::restore_context(&extended)?.save_context(), saved);
    Ok(())
}
