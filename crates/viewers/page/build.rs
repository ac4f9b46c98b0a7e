//! `include_dir!` does not tell Cargo of the folder that it reads, so a new file would be missed.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
