use std::{collections::HashMap, fs, path::Path};

use serde_json::{Value, from_str, value::RawValue};

use crate::{CANNOT_REPRESENT, Outcome, PROFILES, answer, demand::meets};

/// An object whose values are still text: one lone surrogate would fail the parsing of a whole file.
type Unparsed<'a> = HashMap<&'a str, &'a RawValue>;

fn read(name: &str) -> Outcome<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../conformance-vectors/v1").join(name);
    Ok(fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn representable_cases(name: &str, listed: &Value) -> Outcome<Vec<Value>> {
    let file = read(name)?;
    let cases: Vec<&RawValue> = from_str(from_str::<Unparsed>(&file)?["cases"].get())?;
    assert_eq!(listed["cases"], cases.len(), "{name} differs from the manifest");
    let mut representable = Vec::new();
    for case in cases {
        let needs = from_str::<Unparsed>(case.get())?.get("needs").map(|needs| from_str(needs.get())).transpose()?;
        if !needs.is_some_and(|needs: &str| CANNOT_REPRESENT.contains(&needs)) {
            representable.push(from_str(case.get())?);
        }
    }
    Ok(representable)
}

#[test]
fn every_claimed_profile_passes_its_vectors() -> Outcome<()> {
    let manifest: Value = from_str(&read("manifest.json")?)?;
    let files = manifest["files"].as_object().ok_or("the manifest lists no files")?;
    for profile in PROFILES {
        let mut played = 0;
        for (name, listed) in files.iter().filter(|(name, _)| name.starts_with(&format!("{profile}/"))) {
            for case in representable_cases(name, listed)? {
                let (got, wanted) = (answer(Some(profile), &case), &case["expected"]);
                assert!(meets(&case, &got), "{} gives {got}, not {wanted}; it hunts {}", case["id"], case["hunts"]);
                played += 1;
            }
        }
        assert!(played > 0, "profile {profile} has no cases");
    }
    Ok(())
}
