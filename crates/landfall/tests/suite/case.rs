//! The files under `tests/`, their directives, and what they expect.

use std::fs;
use std::path::{Path, PathBuf};

use libtest_mimic::Failed;

pub type Outcome = Result<(), Failed>;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders down")
}

/// Whether expected files are to be written, and not compared.
pub fn is_updating() -> bool {
    std::env::var_os("UPDATE_EXPECTED").is_some()
}

#[derive(Clone)]
pub struct Case {
    /// Its path below `tests/`, without the extension.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
}

impl Case {
    pub fn open(path: &Path) -> Case {
        let name = path.strip_prefix(repository().join("tests")).unwrap_or(path).with_extension("");
        let text = fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Case { name: name.display().to_string(), path: path.into(), text }
    }

    /// The sources in a folder and those below it. A name with a second dot belongs to another case.
    pub fn all_in(folder: &str) -> Vec<Case> {
        let mut paths = files_below(&repository().join("tests").join(folder));
        paths.sort();
        let is_case = |path: &&PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            matches!(name.split_once('.'), Some((_, "ll" | "c" | "cpp" | "rs")))
        };
        paths.iter().filter(is_case).map(|path| Case::open(path)).collect()
    }

    /// The sources named `NAME.ROLE.*` beside this one.
    pub fn companions(&self, role: &str) -> Vec<Case> {
        let extensions = ["ll", "c", "cpp"].iter();
        let paths = extensions.map(|extension| self.path.with_extension(format!("{role}.{extension}")));
        paths.filter(|path| path.exists()).map(|path| Case::open(&path)).collect()
    }

    /// The words of a line such as `; key: words` or `// key: words`.
    pub fn directive(&self, key: &str) -> Option<Vec<&str>> {
        let mut comments = self.text.lines().filter_map(|line| line.strip_prefix("; ").or(line.strip_prefix("// ")));
        let words = comments.find_map(|comment| comment.strip_prefix(key)?.strip_prefix(':'))?;
        Some(words.split_whitespace().collect())
    }
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let paths = entries.map(|entry| entry.expect("a readable folder").path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

/// Fails with a difference unless a file holds `actual`.
pub fn expect_file(path: &Path, actual: &str) -> Outcome {
    let name = path.display();
    let expected = fs::read_to_string(path).map_err(|_| format!("{name} is missing: UPDATE_EXPECTED=1 writes it"))?;
    if expected == actual {
        return Ok(());
    }
    Err(similar::TextDiff::from_lines(&*expected, actual).unified_diff().header(&name.to_string(), "actual").into())
}
