//! Command lines for the user to paste into a shell.

use std::fmt::{self, Display};
use std::path::Path;

pub struct CommandLine(Vec<String>);

impl CommandLine {
    /// One of this program's commands. The program is named as the user named it.
    pub fn new(command: &str) -> Self {
        let program = std::env::args_os().next().unwrap_or_else(|| "lifeleap".into());
        Self(vec![program.to_string_lossy().into(), command.into()])
    }

    pub fn words(mut self, words: impl IntoIterator<Item = impl Display>) -> Self {
        self.0.extend(words.into_iter().map(|word| word.to_string()));
        self
    }

    /// Adds a path, in a form that cannot be taken for an option.
    pub fn path(self, path: &Path) -> Self {
        let text = path.to_string_lossy();
        let folder = if text.starts_with('-') && text != "-" { "./" } else { "" };
        self.words([format!("{folder}{text}")])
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

fn quoted(word: &str) -> String {
    let is_plain =
        |it: char| it.is_alphanumeric() || std::path::is_separator(it) || "-_.:=".contains(it);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
