//! [`Server`]: the page's files and one session, on loopback.
//!
//! This crate is internal to lifeleap, and may change in any release. The `lifeleap` crate
//! re-exports all that is stable.

mod guard;
mod launcher;
mod socket;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;

use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::serve::ListenerExt;
use axum::{RequestExt, handler::Handler};
use lifeleap::{Error, Result};
use tokio::sync::{oneshot, watch};

use launcher::Launcher;
use lifeleap_page::Session;

/// The page runs its own scripts alone, talks to nobody else, and keeps the token to itself.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

struct Shared {
    session: Arc<Mutex<Session>>,
    max_message: usize,
    token: String,
    /// Changes whenever a page connects.
    newcomers: watch::Sender<()>,
    on_stop: fn(),
    /// It is deleted once a page has connected.
    launcher: Mutex<Option<Launcher>>,
}

impl Shared {
    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn launcher(&self) -> MutexGuard<'_, Option<Launcher>> {
        self.launcher.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A server on a thread of its own, which ends when this is dropped.
pub struct Server {
    address: String,
    shared: Arc<Shared>,
    _running: oneshot::Sender<()>,
}

impl Server {
    /// Serves `session` at this `port`, or at a free one for 0. It calls `on_stop` whenever a run
    /// stops because the page has gone.
    pub fn start(session: Arc<Mutex<Session>>, port: u16, on_stop: fn()) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| Error::from(error).at(format_args!("port {port}")))?;
        let token = guard::new_token()?;
        let address = format!("http://{}/{token}/", listener.local_addr()?);
        let max_message = session.lock().unwrap_or_else(PoisonError::into_inner).max_message();
        let shared = Arc::new(Shared {
            session,
            max_message,
            token,
            newcomers: Default::default(),
            on_stop,
            launcher: Mutex::default(),
        });

        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        // Otherwise the end of a reply can wait 40 ms for an acknowledgement.
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let service = respond.with_state(shared.clone()).into_make_service();
        runtime.spawn(axum::serve(listener, service).into_future());
        let (running, stopped) = oneshot::channel();
        Builder::new().spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self { address, shared, _running: running })
    }

    /// The address to open, with its token.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// Writes a file for a browser to open, which leads it to the address. Unlike the address, the
    /// file's name is safe in a command line. It lasts until a page connects or the server ends.
    pub fn launcher(&self) -> Result<PathBuf> {
        let launcher = Launcher::new(&self.address)?;
        Ok(self.shared.launcher().insert(launcher).path().to_owned())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.launcher().take();
    }
}

async fn respond(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    let response = match guard::refusal(request.headers(), request.uri().path(), &shared.token) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => route(shared, request).await,
    };
    (HEADERS, response).into_response()
}

async fn route(shared: Arc<Shared>, mut request: Request) -> Response {
    match request.uri().path().splitn(3, '/').nth(2) {
        None => Redirect::temporary(&format!("/{}/", shared.token)).into_response(),
        Some("socket") => match request.extract_parts::<WebSocketUpgrade>().await {
            Ok(upgrade) => upgrade
                .max_message_size(shared.max_message)
                .max_frame_size(shared.max_message)
                .on_upgrade(|socket| {
                    shared.launcher().take();
                    socket::serve(socket, shared)
                }),
            Err(rejection) => rejection.into_response(),
        },
        Some(name) => match lifeleap_page::file(name) {
            Some((kind, text)) => ([(header::CONTENT_TYPE, kind)], text).into_response(),
            None => (StatusCode::NOT_FOUND, "There is no such page.").into_response(),
        },
    }
}
