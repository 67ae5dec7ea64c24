//! What must hold of the edits between any two texts.

use super::excerpt::{self, Paint};
use super::likeness::Likenesses;
use super::{align, write};
use crate::grader::compare::Masks;

/// The parts are an old text, a new one and a mask. All the edits together make the new text, none is
/// empty, and each can be drawn as plain text.
pub fn edits(bytes: &[u8]) {
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let [old, new, mask] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let masks = Masks::try_from(vec![String::from_utf8_lossy(mask).into()]).unwrap_or_default();
    let [old, new] = [old, new].map(|text| masks.mask(text.into()));
    for has_prompts in [false, true] {
        let edits = align::edits(old.text(), new.text(), has_prompts);
        assert_eq!(edits.is_empty(), old.text() == new.text());
        write::spliced(&old, &new, edits.iter());
        let [own, other] = [&old, &new].map(|side| side.text().to_vec().into());
        assert_eq!(write::spliced(&own, &other, edits.iter()), new.text());
        for edit in &edits {
            Likenesses::default().of(old.text(), edit.old.clone(), &new.text()[edit.new.clone()]);
            let rows = excerpt::lines(old.text(), new.text(), edit, has_prompts, 2, Paint::Plain);
            assert!(!rows.is_empty() && !rows.concat().contains(char::is_control));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    const TEXT: &str = "(Edad: |Año\\? |\\(s/n\\)|sí|7|12| |\n|\r|é|è|>|x{120}|y{1001}){0,14}";

    proptest! {
        #![proptest_config(Config {
            cases: 400,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        #[ignore = "slow"]
        fn the_edits_between_any_two_texts_turn_one_into_the_other(
            old in TEXT, new in TEXT, mask in "|\\\\d\\+|: \\.",
        ) {
            super::edits([old, new, mask].join("\0").as_bytes());
        }
    }
}
