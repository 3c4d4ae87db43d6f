//! The operations of spec/rules/manifest.md.

use seedpath::{DefaultSeedGenerator, ManifestRow, build_manifest, read_manifest};
use serde_json::{Value, json};

use crate::{
    Outcome,
    operations::{Generators, decimal, decimals, named, new_root, play_calls},
    wire::{list, text, texts},
};

pub fn perform(op: &str, input: &Value) -> Outcome {
    match op {
        "build_manifest" => {
            let generators = played(input)?;
            let listed = texts(input, "generators")?.into_iter().map(|name| named(&generators, name));
            Ok(build_manifest(listed.collect::<Outcome<Vec<_>>>()?)?.into())
        }
        "read_manifest" => Ok(read_manifest(text(input, "text")?)?.into_iter().map(row).collect()),
        "save_context" => Ok(named(&played(input)?, text(input, "generator")?)?.save_context().into()),
        "restore_context" => {
            let root = DefaultSeedGenerator::restore_context(text(input, "text")?)?;
            let saved = root.save_context();
            Ok(json!({ "saved": saved, "results": play_calls(&mut Generators::from([("root", root)]), input)? }))
        }
        _ => Err(format!("manifest has no operation {op:?}").into()),
    }
}

fn row(row: ManifestRow) -> Value {
    json!({
        "scheme": row.scheme.map_or("custom".into(), |scheme| scheme.to_string()),
        "global_seed": row.global_seed.map(|seed| seed.to_string()),
        "task": row.task,
        "repetition": decimal(row.repetition),
        "seeds": decimals(row.seeds),
        "constant_seeds": decimals(row.constant_seeds),
    })
}

fn played(input: &Value) -> Outcome<Generators<'_>> {
    let mut generators = Generators::new();
    for root in list(input, "roots")? {
        let generator = new_root(text(root, "scheme")?, root)?;
        generators.insert(text(root, "as")?, if root["record"] == false { generator.without_log() } else { generator });
    }
    play_calls(&mut generators, input)?;
    Ok(generators)
}
