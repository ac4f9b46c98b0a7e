//! Lists the .rle files of this folder, so that adding a pattern is adding its file.

use std::fmt::Write;
use std::path::Path;
use std::{env, error, fs};

fn main() -> Result<(), Box<dyn error::Error>> {
    let mut names = Vec::new();
    for file in fs::read_dir(".")? {
        let file = file?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".rle").map(str::to_owned));
    }
    names.sort();
    let mut list = String::new();
    for name in names {
        let text = format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/{name}.rle"))"#);
        writeln!(list, "Entry {{ name: {name:?}, text: {text} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("entries.rs"), format!("&[{list}]"))?)
}
