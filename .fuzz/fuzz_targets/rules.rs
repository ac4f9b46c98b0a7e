//! Any text is a rule file or an error. A rule gives only its own states, and its text parses back.

#![no_main]

use lifeleap_pattern::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = format!("@RULE Fuzzed\n{text}").parse::<Rule>() else { return };
    assert_eq!(rule.rule_file().unwrap().parse(), Ok(rule));
    assert_eq!(rule.colours().len(), usize::from(rule.states()));
    for bytes in text.as_bytes().chunks_exact(9) {
        let state_at = |x, y| (u16::from(bytes[(x + 3 * y) as usize]) % rule.states()) as u8;
        assert!(u16::from(rule.next_state((1, 1), false, state_at)) < rule.states());
    }
});
