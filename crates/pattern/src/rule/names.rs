//! Rules that go by a name, and the families of rules that lifeleap knows only to refuse.

const NAMES: [(&str, &str); 35] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("gameoflife", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("anneal", "B4678/S35678"),
    ("antilife", "B0123478/S01234678"),
    ("assimilation", "B345/S4567"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("justfriends", "B2-a/S12"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("tlife", "B3/S2-i34q"),
];

/// The B/S spelling of a named rule. Case, spaces and punctuation do not matter.
pub(super) fn spelling(name: &str) -> Option<&'static str> {
    let key: String = name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    NAMES.iter().find(|(name, _)| *name == key).map(|&(_, spelling)| spelling)
}

pub(super) const GENERATIONS: &str = "a Generations rule";

/// What to call `text` in a refusal, if it has the look of a family that lifeleap does not run.
pub(super) fn foreign_family(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    let after_number = |prefix: char| {
        let rest = text.strip_prefix(prefix)?;
        Some(rest.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|end| *end != rest)
    };
    if text.contains('|') {
        Some("a list of alternating rules")
    } else if after_number('w') == Some("") {
        Some("a one-dimensional Wolfram rule")
    } else if after_number('g').is_some_and(|rest| rest.starts_with(['b', 'r'])) {
        Some(GENERATIONS)
    } else if after_number('r').is_some_and(|rest| rest.starts_with([',', 'b']))
        || (text.split(',').count() == 5 && text.split(',').all(is_number))
    {
        Some("a Larger than Life rule")
    } else if ["jvn29", "nobili32", "hutton32"].contains(&text.as_str()) {
        Some("a rule of the JvN (von Neumann) family")
    } else if text.ends_with("investigator") {
        Some("an Investigator rule")
    } else {
        None
    }
}
