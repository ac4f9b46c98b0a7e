//! `lifeleap completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::failure::Result;
use crate::{Cli, terminal};

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lifeleap completions bash > ~/.local/share/bash-completion/completions/lifeleap
  lifeleap completions zsh > ~/.zfunc/_lifeleap
  lifeleap completions fish > ~/.config/fish/completions/lifeleap.fish")]
pub struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Args) -> Result {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "lifeleap", &mut script);
    terminal::print(script)
}
