//! Rules that go by a name, and those that lifeleap knows only to refuse.

const NAMES: &[(&str, &str)] = &[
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
    ("bacteria", "B34/S456"),
    ("coagulations", "B378/S235678"),
    ("coral", "B3/S45678"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("drylife", "B37/S23"),
    ("dotlife", "B3/S023"),
    ("eightlife", "B3/S238"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("justfriends", "B2-a/S12"),
    ("leaplife", "B2n3/S23-q"),
    ("lifeh", "B3/S23H"),
    ("lifev", "B3/S23V"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("lowdeath", "B368/S238"),
    ("lowlife", "B3/S13"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("pseudolife", "B357/S238"),
    ("replicator", "B1357/S1357"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("stains", "B3678/S235678"),
    ("tlife", "B3/S2-i34q"),
    ("vote", "B5678/S45678"),
    ("walledcities", "B45678/S2345"),
    ("briansbrain", "/2/3"),
    ("caterpillars", "124567/378/4"),
    ("starwars", "345/2/4"),
    ("bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("wireworld", include_str!("WireWorld.rule")),
];

/// The spelling of a named rule. Case does not matter, nor does what stands between its words.
/// Any other punctuation makes another name, as in `Conway++`.
pub(super) fn spelling(name: &str) -> Option<&'static str> {
    let is_joint = |c: char| c.is_whitespace() || "-_'’&".contains(c);
    let name = name.trim();
    if name.starts_with(is_joint) || name.ends_with(is_joint) {
        return None;
    }
    let key = name.to_lowercase().replace(is_joint, "");
    NAMES.iter().find(|(name, _)| *name == key).map(|&(_, spelling)| spelling)
}

/// What to call `text` in a refusal, if it is a rule that lifeleap has no definition of.
pub(super) fn refused_family(text: &str) -> Option<&'static str> {
    let key = text.to_ascii_lowercase().replace('-', "");
    if text.contains('|') {
        Some("a list of alternating rules")
    } else if ["jvn29", "jvn32", "modjvn32", "nobili32", "hutton32"].contains(&key.as_str()) {
        Some("a rule of the JvN (von Neumann) family")
    } else if is_margolus(&key) {
        Some("a Margolus rule")
    } else if is_triangular(&key) {
        Some("a triangular rule")
    } else {
        None
    }
}

/// Whether a text in lower case is such as `m0,2,8,3,…`, or MCell's `ms,d0;2;8;3;…`.
fn is_margolus(text: &str) -> bool {
    let list = text.strip_prefix("ms,d").or(text.strip_prefix('m')).unwrap_or_default();
    list.contains([',', ';']) && list.chars().all(|c| c.is_ascii_digit() || ",; ".contains(c))
}

/// Whether a text in lower case is such as `b456/s34l`. The counts 10 to 12 are x, y and z, and a
/// letter after the l chooses some of the neighbours.
fn is_triangular(text: &str) -> bool {
    let Some((counts, part)) = text.rsplit_once('l') else { return false };
    ["", "e", "v", "i", "o", "b", "r"].contains(&part)
        && counts.contains(|c: char| c.is_ascii_digit())
        && counts.contains(['b', 's', '/'])
        && counts.chars().all(|c| c.is_ascii_digit() || "bscgxyz/".contains(c))
}
