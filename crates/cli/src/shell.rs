//! Command lines for the user to paste into a shell.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::path::Path;

use lifeleap_text::words::printable;

pub struct CommandLine(Vec<OsString>);

impl CommandLine {
    /// One of this program's commands. The program is named as the user named it.
    pub fn new(command: &str) -> Self {
        let program = std::env::args_os().next().unwrap_or_else(|| "lifeleap".into());
        Self(vec![program, command.into()])
    }

    pub fn words(mut self, words: impl IntoIterator<Item = impl Display>) -> Self {
        self.0.extend(words.into_iter().map(|word| word.to_string().into()));
        self
    }

    /// Adds a path, in a form that cannot be taken for an option.
    pub fn path(mut self, path: &Path) -> Self {
        let is_dashed = matches!(path.as_os_str().as_encoded_bytes(), [b'-', _, ..]);
        self.0.push(Path::new(if is_dashed { "." } else { "" }).join(path).into());
        self
    }

    /// Adds an option, if it has a value.
    pub fn option(self, name: &str, value: Option<impl Display>) -> Self {
        self.words(value.into_iter().flat_map(|value| [name.to_owned(), value.to_string()]))
    }

    pub fn path_option(self, name: &str, path: Option<&Path>) -> Self {
        path.into_iter().fold(self, |line, path| line.words([name]).path(path))
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(|word| quoted(word))).join(" "))
    }
}

fn quoted(word: &OsStr) -> String {
    let is_plain =
        |it: char| it.is_alphanumeric() || std::path::is_separator(it) || "-_.:=".contains(it);
    match word.to_str().filter(|text| printable(text) == *text) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        _ if cfg!(windows) => format!("\"{}\"", word.display()),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        // What cannot be shown is spelled in octal, which `printf` reads in every shell. The
        // substitution would drop a last line break, so that needs the newer `$'…'`.
        None => {
            let spell = |&byte: &u8| match byte {
                b'.' | b'/' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
                _ => format!("\\{byte:03o}"),
            };
            let text = String::from_iter(word.as_encoded_bytes().iter().map(spell));
            if text.ends_with(r"\012") {
                format!("$'{text}'")
            } else {
                format!("\"$(printf '{text}')\"")
            }
        }
    }
}
