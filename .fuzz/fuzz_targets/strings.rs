//! Any text is a rule, a board, a format or an apgcode, or else an error; and each prints as text
//! that parses back to it.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use lifeleap_pattern::orbit::wechsler;
use lifeleap_pattern::{Board, Error, Format, Pattern, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A rule file prints as its name alone. Those have a target of their own.
    if !text.contains("@RULE") {
        print_and_parse::<Rule>(text);
    }
    print_and_parse::<Board>(text);
    print_and_parse::<Format>(text);
    if let Ok(pattern) = Pattern::from_apgcode(text) {
        let code = format!("xp2_{}", wechsler(&pattern.cells().unwrap()));
        assert_eq!(Pattern::from_apgcode(&code).unwrap().canonical(), pattern.canonical());
    }
});

fn print_and_parse<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        let again: T = value.to_string().parse().unwrap();
        assert_eq!((again.to_string(), again), (value.to_string(), value));
    }
}
