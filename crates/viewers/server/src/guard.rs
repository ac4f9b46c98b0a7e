//! Who is let in.
//!
//! Any site that the user visits can send requests to loopback, and so can other users of the
//! machine. Neither knows the token. A site is refused twice more: by its `Origin`, and by the `Host`
//! if it has pointed a name of its own at this machine.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use constant_time_eq::constant_time_eq;
use lifeleap::{Error, Result};

/// With any port, since a tunnel may give the server another.
const HOSTS: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// 128 random bits, in hexadecimal.
pub fn new_token() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|it| Error::from(std::io::Error::other(it.to_string())))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// Why a request for `path` is refused, if it is. The token is the first part of every path.
pub fn refusal(headers: &HeaderMap, path: &str, token: &str) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|it| Authority::try_from(it.as_bytes()).ok());
    let Some(host) = host.filter(|it| HOSTS.contains(&it.host())) else {
        return Some("lifeleap answers only as 127.0.0.1 or localhost.");
    };
    if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
        return Some("lifeleap answers only its own page.");
    }
    let given = path.split('/').nth(1).unwrap_or_default();
    let has_token = constant_time_eq(given.as_bytes(), token.as_bytes());
    (!has_token).then_some("Open the whole address that lifeleap printed, with its token.")
}
