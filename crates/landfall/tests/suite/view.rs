//! `tests/view`: the page of `landfall view`, used in headless Chromium as `NAME.js` says.

use libtest_mimic::Trial;

use crate::case::{self, Case, Outcome};
use crate::process::{LANDFALL, Scratch};

/// A browser that talks to nobody.
const BROWSER: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --user-data-dir=profile --window-size=1400,800 --dump-dom";
const NO_HOSTS: &str = "--host-resolver-rules=MAP * ~NOTFOUND";

pub fn trials() -> Vec<Trial> {
    let pages = Case::all_in("view").into_iter().map(|case| Trial::test(case.name.clone(), move || use_page(&case)));
    pages.chain([Trial::test("view/choosing a function", choosing_a_function)]).collect()
}

fn use_page(case: &Case) -> Outcome {
    let scratch = Scratch::new()?;
    scratch.write("input.ll", &case.text)?;
    let flags = case.directive("view").ok_or("the case needs a line such as `; view: --function f`")?;
    scratch.expect(0, LANDFALL, &[&["view", "--self-check", "input.ll", "-o", "page.html"], &flags[..]].concat())?;

    let user = std::fs::read_to_string(case::repository().join("tests/view/user.js"))?;
    let steps = std::fs::read_to_string(case.path.with_extension("js"))?;
    let script = format!("<script>{user}</script><script>{steps}\nfinish();</script>");
    scratch.write("test.html", [scratch.read("page.html")?, script.into()].concat())?;

    let address = format!("file://{}", scratch.path("test.html").display());
    let is_root = std::os::unix::fs::MetadataExt::uid(&scratch.path("test.html").metadata()?) == 0;
    // Chromium's sandbox does not start as root.
    let flags: Vec<_> =
        BROWSER.split(' ').chain(is_root.then_some("--no-sandbox")).chain([NO_HOSTS, &address]).collect();
    let document = scratch.expect(0, "chromium", &flags)?.out;
    match document.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>")) {
        Some(("passed", _)) => Ok(()),
        Some((failure, _)) => Err(failure.into()),
        None => Err(format!("the browser gave no page: {document}").into()),
    }
}

fn choosing_a_function() -> Outcome {
    let scratch = Scratch::new()?;
    let define = |name| format!("define void @{name}() {{ ret void }}\n");
    scratch.write("a.ll", ["read", "read_all", "write"].map(define).concat() + "declare void @open()")?;
    let view =
        |status, name, output| scratch.expect(status, LANDFALL, &["view", "a.ll", "--function", name, "-o", output]);
    for (status, name, output, wanted) in [
        (0, "@read", "-", r#""name":"@read""#),
        (0, "_all", "-", r#""name":"@read_all""#),
        (1, "ea", "-", "2 functions have `ea` in their names"),
        (1, "close", "-", "no function with a body has `close` in its name"),
        (1, "open", "-", "`@open` is not a function with a body"),
        (2, "read", "a.ll", "the output would replace the input"),
    ] {
        let ended = view(status, name, output)?;
        if !ended.out.contains(wanted) && !ended.err.contains(wanted) {
            return Err(format!("--function {name} does not give {wanted}\n{}", ended.err).into());
        }
    }
    Ok(())
}
