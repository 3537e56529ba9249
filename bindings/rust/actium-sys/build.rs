//! Links the libactium that pkg-config finds, or else builds the bundled sources.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SOURCES: [&str; 3] = ["c/core", "c/abi", "c/runtimes"];

fn main() -> Result<(), Box<dyn Error>> {
    let installed = pkg_config::Config::new()
        .atleast_version(VERSION)
        .probe("actium");
    if installed.is_err() {
        build_bundled()?;
    }
    Ok(())
}

fn build_bundled() -> Result<(), Box<dyn Error>> {
    let mut files = Vec::new();
    for directory in SOURCES {
        println!("cargo:rerun-if-changed={directory}");
        collect_sources(Path::new(directory), &mut files)?;
    }
    files.sort();

    let mut build = cc::Build::new();
    build
        .std("gnu11")
        .includes(["c", "c/abi/include"])
        .define("_GNU_SOURCE", None)
        .define("ACTIUM_VERSION", format!("\"{VERSION}\"").as_str())
        .flag("-fvisibility=hidden")
        // The library switches stacks, which a shadow stack would refuse.
        .flag_if_supported("-fcf-protection=none");
    if env::var_os("CARGO_FEATURE_REACTOR").is_some() {
        let libuv = pkg_config::Config::new()
            .atleast_version("1.44")
            .probe("libuv")
            .map_err(|error| {
                eprintln!("{error}");
                "the feature `reactor` needs libuv 1.44 or later and pkg-config \
                 (on Debian: apt-get install libuv1-dev pkgconf)"
            })?;
        build
            .includes(libuv.include_paths)
            .define("ACTIUM_REACTOR", None);
    }
    Ok(build.files(files).try_compile("actium")?)
}

fn collect_sources(directory: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.is_dir() {
            collect_sources(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "c") {
            files.push(path);
        }
    }
    Ok(())
}
