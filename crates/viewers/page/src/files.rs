//! The page's files, which are built into the program.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

/// The name and the text of each of the page's files.
pub const FILES: &[(&str, &str)] = files! {
    "index.html" "viewer.html" "dialogs.html" "icons.html" "icon.svg"
    "page.css" "viewer.css" "dialogs.css"
    "main.js" "widget.js" "viewer.js" "app.js" "link.js" "dom.js" "cells.js" "camera.js" "layer.js"
    "scene.js" "looking.js" "editing.js" "transfer.js" "actions.js" "pointer.js" "keys.js"
    "dialogs.js" "gallery.js" "panels.js" "frames.js" "toasts.js"
};

/// The media type and the text of the file with this `name`.
pub fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let &(_, text) = FILES.iter().find(|file| file.0 == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
