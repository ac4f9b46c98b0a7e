//! The tests of patterns, rules and files. They are one program, since each takes time to build.

mod algebra;
mod boards;
mod families;
mod files;
mod rules;
mod soup;
mod support;
mod tree;
