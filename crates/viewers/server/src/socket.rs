//! A page's WebSocket. One page is served at a time: the latest to connect.

use std::sync::Arc;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::task::spawn_blocking;

use super::Shared;

/// Answers a page until it goes or another comes.
pub async fn serve(mut socket: WebSocket, shared: Arc<Shared>) {
    shared.newcomers.send_replace(());
    let mut newcomers = shared.newcomers.subscribe();
    loop {
        let message = tokio::select! {
            biased;
            _ = newcomers.changed() => return close(socket, "It is open in another tab.").await,
            message = socket.recv() => message,
        };
        let request = match message {
            Some(Ok(Message::Binary(request))) => request,
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
            _ => break,
        };
        let shared = shared.clone();
        let Ok(reply) = spawn_blocking(move || shared.session().answer(&request)).await else {
            break;
        };
        if socket.send(Message::Binary(reply.into())).await.is_err() {
            break;
        }
    }
    _ = spawn_blocking(move || shared.session().leave().then(shared.on_stop)).await;
}

async fn close(mut socket: WebSocket, reason: &'static str) {
    let frame = CloseFrame { code: close_code::NORMAL, reason: reason.into() };
    _ = socket.send(Message::Close(Some(frame))).await;
}
