use std::io::{BufRead, BufReader, read_to_string};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::prelude::*;
use serde_json::Value;

use crate::common::{Folder, PROGRAM, has};

/// Chaos that does not repeat, so that a run of it lasts until it is stopped.
const SOUP: &str = "soup 64x64 --density 0.2 --rule B2/S:T64,64 -o soup.rle";
const END: &str = "1000000000000000";

fn spawn(mut command: Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn shell(here: &Folder, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.current_dir(here.path(".")).args(["-c", script]);
    command
}

/// Sends `signal` to a run once it has printed two rows, and returns what it says as it exits.
fn interrupt(here: &Folder, signal: &str, command: Command) -> String {
    let mut child = spawn(command);
    let mut rows = BufReader::new(child.stdout.take().unwrap());
    assert_eq!((&mut rows).lines().take(2).count(), 2);
    shell(here, &format!("kill -s {signal} {}", child.id())).assert().success();
    read_to_string(rows).unwrap();
    let assert = child.wait_with_output().unwrap().assert().code(130);
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}

fn generation(report: &Value) -> u64 {
    report["generation"].as_str().unwrap().parse().unwrap()
}

#[test]
fn an_interrupted_run_prints_the_command_that_resumes_it() {
    for signal in ["INT", "TERM"] {
        let (here, checkpoint) = (Folder::new(), "it's $saved.mc");
        here.output(SOUP);
        let mut command = here.command(&format!("run soup.rle -g {END} --every 1000 --json"));
        command.args(["-o", "end.rle", "--checkpoint", checkpoint]);
        let errors = interrupt(&here, signal, command);
        assert!(!here.path("end.rle").exists());

        let saved = lifeleap::Pattern::load(here.path(checkpoint)).unwrap().generation();
        let end = (u64::try_from(saved).unwrap() / 1000 + 3) * 1000;
        let resume = errors.lines().last().unwrap().replace(END, &end.to_string());
        let rows = String::from_utf8(shell(&here, &resume).unwrap().stdout).unwrap();
        let rows = Vec::from_iter(rows.lines().map(|row| row.parse::<Value>().unwrap()));
        assert_eq!(Vec::from_iter(rows[1..].iter().map(generation)), [end - 2000, end - 1000, end]);
        let unbroken = here.json(&format!("run soup.rle -g {end}"));
        assert_eq!(here.json("run end.rle -g 0")["digest"], unbroken["digest"]);
    }
}

#[test]
fn without_a_checkpoint_an_interrupt_says_how_far_the_run_got() {
    let here = Folder::new();
    here.output(SOUP);
    let errors =
        interrupt(&here, "INT", here.command(&format!("run soup.rle -g {END} --every 1e9")));
    has(&errors, "The run reached generation");
}

#[test]
fn a_killed_run_leaves_a_true_checkpoint() {
    let here = Folder::new();
    here.output(SOUP);
    let run = format!("run soup.rle -g {END} --checkpoint a.mc --checkpoint-seconds 0.01");
    let mut child = spawn(here.command(&run));
    let saved = || lifeleap::Pattern::load(here.path("a.mc")).map(|it| it.generation());
    while !saved().is_ok_and(|generation| generation > 0u8.into()) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let saved = here.json("run a.mc -g 0");
    let unbroken = here.json(&format!("run soup.rle -g {}", generation(&saved)));
    assert_eq!(saved["digest"], unbroken["digest"]);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let here = Folder::new();
    here.write("old.rle", "3o!");
    let script = format!("ulimit -f 8; exec '{PROGRAM}' soup 1000x1000 -o old.rle");
    let assert = shell(&here, &script).assert().code(1);
    has(&String::from_utf8_lossy(&assert.get_output().stderr), "cannot write old.rle");
    assert_eq!(here.read("old.rle"), "3o!");
    assert_eq!(here.path(".").read_dir().unwrap().count(), 1);
}

#[test]
fn an_interrupted_census_keeps_its_counts() {
    let here = Folder::new();
    // The program opens the stored census once it listens for signals, and a pipe tells when. A
    // signal that comes before it starts to count still leaves nothing to keep, so that is retried.
    let stored = here.output("census --soups 1 --json");
    shell(&here, "mkfifo stored").assert().success();
    let mut pause = Duration::from_millis(100);
    let errors = loop {
        let child = spawn(here.command(&format!("census --merge stored --soups {END} -o a.json")));
        here.write("stored", &stored);
        std::thread::sleep(pause);
        shell(&here, &format!("kill -s INT {}", child.id())).assert().success();
        let assert = child.wait_with_output().unwrap().assert().code(130);
        if here.path("a.json").exists() {
            break String::from_utf8(assert.get_output().stderr.clone()).unwrap();
        }
        pause *= 4;
        assert!(pause.as_secs() < 60, "nothing was saved");
    };
    let kept: Value = here.read("a.json").parse().unwrap();
    assert_eq!(here.json(&format!("census --soups {}", kept["soups"])), kept);
    has(&errors, &format!("--start {} --merge a.json --output a.json", kept["soups"]));
}
