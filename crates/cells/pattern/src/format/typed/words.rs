//! Telling a title, a header or a caption from a row of cells.

use std::collections::BTreeSet;

use super::legend::{is_alive, is_dead};

/// What may stand between the cells of a row, besides blanks.
pub const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];

pub const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];
pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

pub fn is_punctuation(c: char) -> bool {
    let marks = [&SEPARATORS[..], &QUOTES, &OPENING, &CLOSING, &['=']];
    c.is_whitespace() || marks.iter().any(|marks| marks.contains(&c))
}

/// The words and numbers of a line.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_punctuation).filter(|token| !token.is_empty())
}

pub fn is_truth(token: &str) -> bool {
    ["true", "false"].iter().any(|word| token.eq_ignore_ascii_case(word))
}

/// Whether `token` is what a spreadsheet or a data frame writes in place of a number.
pub fn is_missing(token: &str) -> bool {
    let words =
        ["na", "n/a", "nan", "inf", "infinity", "null", "none", "#n/a", "#div/0!", "#name?"];
    let is_error = token.starts_with('#') && token.ends_with('!') && token.len() > 2;
    words.iter().any(|word| token.eq_ignore_ascii_case(word))
        || (is_error && token == token.to_uppercase())
}

/// Whether a line is words. One that may be a damaged row is not, so that it gets an error.
pub fn is_words(text: &str) -> bool {
    let is_value = |token: &str| {
        let is_number = token.parse::<f64>().is_ok() && token.contains(char::is_numeric);
        is_truth(token)
            || is_missing(token)
            || is_number
            || token.chars().all(|c| is_dead(c) || is_alive(c))
    };
    let is_letter = |c: &char| c.is_alphabetic() && !is_alive(*c) && *c != 'b';
    if text.bytes().fold(true, |all, byte| all & (byte < b'A' || byte == b'O')) {
        return false;
    }
    // `A =` names a matrix, and `X = alive` is a legend.
    let is_legend = |(_, meaning): (&str, &str)| meaning.starts_with(char::is_alphabetic);
    if text.ends_with('=') || text.split_once(" = ").is_some_and(is_legend) {
        return true;
    }
    let tokens: Vec<_> = tokens(text).collect();
    let (values, words): (Vec<&str>, Vec<&str>) = tokens.iter().partition(|token| is_value(token));
    let mut letters = words.iter().flat_map(|word| word.chars()).filter(is_letter);
    let Some(first_letter) = letters.next() else { return false };
    if tokens.len() > 1 && tokens.iter().all(|token| token.starts_with(char::is_alphabetic)) {
        // Single letters are a header, as `a,b,c` is, only if none comes twice.
        let are_letters = tokens.iter().all(|token| token.len() == 1);
        let is_header = || BTreeSet::from_iter(&tokens).len() == tokens.len();
        return if are_letters { is_header() } else { words.len() > values.len() };
    }
    // `--- Generation 0 ---` is a title with a frame, but `.O. head` and `Board: .O.` are rows.
    let (first, last) = (tokens[0], tokens[tokens.len() - 1]);
    let is_framed = tokens.len() > 2 && first == last && first.parse::<f64>().is_err();
    let is_drawn = |token: &&str| token.contains(is_dead) && token.contains(is_alive);
    let opens_list = text.matches(OPENING).count() > text.matches(CLOSING).count();
    letters.any(|letter| letter != first_letter)
        && (values.is_empty() || first.chars().count() > 2 || is_framed)
        && (is_framed || (!is_value(first) && values.len() <= words.len()))
        && (values.is_empty() || text.contains([' ', '=']))
        && !values.iter().any(is_drawn)
        && (!opens_list || text.ends_with(OPENING))
}
