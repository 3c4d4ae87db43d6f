//! What the vectors cannot reach: `rand`, Rust's own types and damaged saves. The expected values are NumPy's.

use rand::{Rng, RngExt, seq::SliceRandom};
use seedpath::{
    Error,
    numpy::{ChoiceOptions, Generator, SeedSequence},
};

#[test]
#[allow(deprecated, reason = "rand_core 0.10 keeps RngCore as the old name of Rng")]
fn rand_draws_from_the_same_stream() {
    let (mut ours, mut theirs) = (Generator::new(42), Generator::new(42));
    let source: &mut dyn rand_core::RngCore = &mut theirs;
    assert_eq!(source.next_u64(), 14276969152011380360);
    let raw = ours.bit_generator_mut();
    raw.advance(1);
    assert_eq!(u64::from(source.next_u32()) | u64::from(source.next_u32()) << 32, raw.random_raw());
    assert_eq!(RngExt::random::<f64>(source), ours.random());

    let mut cards: Vec<u8> = (0..52).collect();
    cards.shuffle(source);
    assert!(!cards.is_sorted());
    assert_ne!(theirs.random(), ours.random());
}

#[test]
fn bytes_are_those_of_numpy_in_any_byte_order() {
    let mut bytes = [0; 7];
    Generator::new(42).fill_bytes(&mut bytes);
    assert_eq!(bytes, [136, 38, 217, 22, 205, 251, 33]);
}

#[test]
fn the_type_of_the_bounds_changes_no_value() -> Result<(), Error> {
    assert_eq!(Generator::new(42).integers_vec(0..10_u8, 3)?, [0, 7, 6]);
    assert_eq!(Generator::new(42).integers_vec(..10_usize, 3_u128)?, [0, 7, 6]);
    assert_eq!(Generator::new(42).integers_vec(-5..=4_i128, 3)?, [-5, 2, 1]);
    Ok(())
}

#[test]
fn a_refused_call_names_its_kind_and_leaves_the_stream_alone() {
    let mut rng = Generator::new(42);
    let refusals = [
        (rng.integers(0..).err(), "invalid-range"),
        (rng.integers(0..u128::MAX).err(), "invalid-range"),
        (rng.uniform(f64::MIN, f64::MAX).err(), "invalid-range"),
        (rng.normal_vec(0.0, f64::NAN, 1).err(), "invalid-range"),
        (rng.random_vec(-1).err(), "invalid-size"),
        (rng.random_vec(usize::MAX).err(), "invalid-size"),
        (rng.permutation(0..u64::MAX).err(), "invalid-size"),
        (rng.spawn(u64::MAX).err(), "invalid-size"),
        (rng.choice_indices(i64::MAX, i64::MAX, ChoiceOptions::new().replace(false)).err(), "invalid-size"),
        (rng.choice_indices(u64::MAX, 1, ChoiceOptions::new()).err(), "invalid-items"),
        (rng.choices(&[1, 2], 1, ChoiceOptions::new().p(&[f64::MAX; 2])).err(), "invalid-weights"),
        (Generator::from(rng.bit_generator().clone()).spawn(1).err(), "cannot-spawn"),
    ];
    for (row, (refusal, code)) in refusals.iter().enumerate() {
        assert_eq!(refusal.as_ref().map(Error::code), Some(*code), "row {row}");
    }
    assert_eq!(rng, Generator::new(42));
}

#[test]
fn a_saved_stream_keeps_its_half_output_and_its_children() -> Result<(), Error> {
    let mut rng = Generator::from(SeedSequence::with_spawn_key([42, 7], [3]));
    rng.next_u32();
    rng.spawn(2)?;
    assert_eq!(Generator::from_json(&rng.to_json())?, rng);
    Ok(())
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let saved = r#"{"format":1,"kind":"pcg64","state":"5","inc":"7","has_uint32":0,"uinteger":0,"seed_sequence":{"format":1,"kind":"seed_sequence","entropy":"42","spawn_key":[],"n_children_spawned":0}}"#;
    assert_eq!(Generator::from_json(saved).unwrap().to_json(), saved);
    for (whole, damaged, cause) in [
        ("}}", "}", "not a JSON object"),
        (r#""format":1,"#, "", "format is missing"),
        (r#""format":1,"kind":"seed"#, r#""kind":"seed"#, "in seed_sequence, format is missing"),
        ("pcg64", "mt19937", "kind is not pcg64"),
        (r#""5""#, r#""340282366920938463463374607431768211456""#, "state is not"),
        (r#""7""#, r#""8""#, "inc is 8"),
        (r#""has_uint32":0"#, r#""has_uint32":2"#, "has_uint32 is not"),
        (r#""uinteger":0"#, r#""uinteger":4294967296"#, "uinteger is not"),
        (r#""uinteger":0"#, r#""uinteger":1.00000000000000001"#, "uinteger is not"),
        (r#""uinteger":0,"#, "", "uinteger is missing"),
        (r#""42""#, r#""042""#, "in seed_sequence, entropy is not"),
        ("}}", r#"},"extra":0}"#, r#""extra" is unknown"#),
    ] {
        let refusal = Generator::from_json(&saved.replace(whole, damaged)).unwrap_err();
        assert_eq!(refusal.code(), "invalid-stream-state");
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn another_format_is_unsupported_whatever_else_it_holds() {
    let saved = Generator::new(42).to_json();
    let (position, _) = saved.split_once(r#""seed_sequence":"#).unwrap();
    for format in ["2", "0", "1.5", r#""1""#, "true", "null"] {
        let other = format!(r#"{{"format":{format},"later":0}}"#);
        let nested = format!(r#"{position}"seed_sequence":{other}}}"#);
        assert_eq!(Generator::from_json(&other).unwrap_err().code(), "unsupported-format");
        assert_eq!(Generator::from_json(&nested).unwrap_err().code(), "unsupported-format");
        assert_eq!(seedpath::numpy::SeedSequence::from_json(&other).unwrap_err().code(), "unsupported-format");
    }
}
