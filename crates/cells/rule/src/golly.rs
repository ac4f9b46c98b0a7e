//! Where Golly's rule strings and rule files are narrower than lifeleap's.

use lifeleap_text::words::{after, before};

use crate::rule::{Neighbourhood, Notation};
use crate::{Family, Marks, Rule, base_of, parse};

/// Golly refuses a rule string of this many characters.
const TOO_LONG: usize = 2000;

/// The most cells on the board of a long-range rule in Golly.
const MOST_LONG_RANGE_CELLS: u64 = 1_000_000_000;

/// Whether `text`, which has no board, spells a rule as Golly does or as it prints. No rule file
/// takes the place of such a text. Any other is a name, even if lifeleap has a meaning for it.
pub(crate) fn is_spelling(text: &str) -> bool {
    let Some(Ok(rule)) = parse::notation(text) else { return false };
    if rule.to_string() == text {
        return true;
    }
    let text = text.to_ascii_lowercase();
    match Marks::ALL.into_iter().find_map(|marks| before(&text, marks.suffix())) {
        Some("life" | "lifeh" | "lifev") => true,
        Some(base) => has_golly_form(base, false),
        None => has_golly_form(&text, matches!(rule.family, Family::Generations(_))),
    }
}

/// Whether Golly takes a `text` in lower case that lifeleap has read as a rule.
fn has_golly_form(text: &str, is_generations: bool) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|c| c.is_ascii_digit());
    if text.contains(char::is_whitespace) {
        return false;
    }
    if text.starts_with("map") || text.contains(',') || after(text, "w").is_some_and(is_digits) {
        return true;
    }
    let is_hensel = |c: char| "aceijknqrtwyz".contains(c);
    let counts = text.trim_end_matches(['h', 'v']);
    let ends_in_states = counts.rsplit(['/', '_']).next().is_some_and(is_digits);
    !counts.starts_with(is_hensel)
        && counts.chars().all(|c| c.is_ascii_digit() || is_hensel(c) || "bs/_-".contains(c))
        && (!counts.contains('_') || counts.contains(is_hensel))
        && (!is_generations || ends_in_states)
}

/// The rule and its board as Golly reads them, where it has a spelling for them. Mostly, that is
/// how the rule prints.
pub fn golly_spelling(rule: &Rule) -> String {
    let printed = rule.to_string();
    match (rule.family, rule.notation) {
        // Weights settle what the middle cell counts, so M only changes the bounds of S.
        (Family::LongRange(_), _) if printed.contains(",NW") => {
            printed.replace(",M1,S0..", ",M0,S0..")
        }
        // A live cell that counts itself never has the sum 0.
        (Family::LongRange(_), _) if !printed.contains(",S0..0,") => {
            printed.replace(",M1,S0..", ",M1,S1..")
        }
        (Family::LongRange(_) | Family::File(_), _) => printed,
        (_, Notation::Counts(Neighbourhood::Hexagonal))
            if base_of(rule).to_string().contains(['o', 'm', 'p']) =>
        {
            rule.spelled(Notation::Map(Neighbourhood::Hexagonal)).to_string()
        }
        _ => printed,
    }
}

/// What Golly refuses about the rule in any spelling, if anything.
pub fn golly_refusal(rule: &Rule) -> Option<&'static str> {
    let spelling = golly_spelling(rule);
    let cells = rule.board().map_or(0, |it| u64::from(it.width()) * u64::from(it.height()));
    if spelling.len() >= TOO_LONG {
        Some("it refuses a rule of 2,000 characters or more")
    } else if !matches!(rule.family, Family::LongRange(_)) {
        None
    } else if cells > MOST_LONG_RANGE_CELLS {
        Some("it refuses a board of over 10^9 cells in a long-range rule")
    } else if spelling.contains(",M1,S0..") {
        Some("it refuses S0..0 with M1")
    } else {
        None
    }
}

/// The text of a rule file, with the lax spellings that lifeleap reads changed to Golly's.
pub(crate) fn rule_file_for_golly(text: &str) -> String {
    let mut respelled = String::with_capacity(text.len());
    let mut title = "";
    let mut has_variables = false;
    for line in text.lines() {
        let (content, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let content = content.trim();
        if content.starts_with('@') {
            title = content;
        }
        if ["@TABLE", "@TREE", "@COLORS"].contains(&content) {
            respelled.push_str(content);
        } else if content.is_empty() || !["@TABLE", "@TREE"].contains(&title) {
            respelled.push_str(line);
        } else {
            let content = Vec::from_iter(content.split_whitespace()).join(" ");
            has_variables |= after(&content, "var ").is_some();
            respelled.push_str(&match title {
                "@TABLE" => table_line(content, has_variables),
                _ => content.replace(" =", "=").replace("= ", "=").to_lowercase(),
            });
            if !comment.is_empty() {
                respelled.extend([" ", comment]);
            }
        }
        respelled.push('\n');
    }
    respelled
}

/// One line of a table, which has single blanks between its words and no comment.
fn table_line(line: String, has_variables: bool) -> String {
    if let Some((key, value)) = line.split_once(':')
        && !key.contains([',', '='])
    {
        let key = key.trim().to_lowercase().replace("neighbourhood", "neighborhood");
        let value = value.trim().to_lowercase();
        let capitalised = ["Moore", "vonNeumann", "oneDimensional"];
        let value =
            capitalised.into_iter().find(|it| it.eq_ignore_ascii_case(&value)).unwrap_or(&value);
        return format!("{key}:{value}");
    }
    // Until there is a variable, Golly takes each character of a line with no commas for a state.
    if !has_variables && line.split(' ').all(|word| word.len() == 1) {
        return line.replace(' ', ",");
    }
    line
}
