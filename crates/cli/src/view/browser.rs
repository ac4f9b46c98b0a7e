//! `lifeleap view --web`.

use std::sync::{Arc, Mutex};

use lifeleap::Pattern;
use lifeleap_page::{Session, Settings};
use lifeleap_server::Server;

use crate::failure::{Result, Status};
use crate::interrupt::Response;
use crate::{interrupt, terminal};

const HEADING: &str = "Browser";

#[derive(clap::Args)]
#[group(id = "browser")]
pub struct Args {
    /// Show it in the browser, from a server that only this machine can reach
    #[arg(long, help_heading = HEADING)]
    pub web: bool,

    /// The server's port [default: any that is free]
    #[arg(long, value_name = "N", requires = "web", help_heading = HEADING)]
    port: Option<u16>,

    /// Only print the page's address
    #[arg(long, requires = "web", help_heading = HEADING)]
    no_open: bool,
}

/// Serves `pattern` until a signal ends the program.
pub fn run(args: &Args, pattern: Pattern, settings: Settings) -> Result {
    let session = Arc::new(Mutex::new(Session::new(pattern, settings)?));
    let on_stop =
        || terminal::note("The page has gone, so the run has stopped. Its state is kept.");
    let server = Server::start(session.clone(), args.port.unwrap_or(0), on_stop)?;
    interrupt::ask_first(move || {
        let is_unsaved = session.lock().is_ok_and(|session| session.is_unsaved());
        if is_unsaved {
            terminal::note("The page has unsaved edits. Save them there, or press Ctrl-C again.");
        }
        is_unsaved
    });
    terminal::print(format!("{}\n", server.address()))?;
    terminal::note("The viewer is at this address. Ctrl-C ends it.");
    // The server is dropped on the way out, and takes the file that opens its page with it.
    let control = interrupt::respond(Response::WindUp);
    if !args.no_open {
        match server.launcher().map(open::that_detached) {
            Ok(Ok(())) => {}
            Ok(Err(_)) => {
                terminal::warn("the system found no browser to start, so open the address yourself")
            }
            Err(error) => terminal::warn(format_args!("{error}, so open the address yourself")),
        }
    }
    while !control.is_cancelled() {
        std::thread::sleep(interrupt::POLL);
    }
    drop(server);
    interrupt::quit(Status::Interrupted)
}
