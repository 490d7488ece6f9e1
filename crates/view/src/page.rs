//! The page: its scripts and style, and the stages as JSON.
//!
//! Whatever comes from the module is in a JSON string, and the scripts only ever make text of it. The page's policy
//! lets it load nothing.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::stage::{Form, Funclet, Line, Node, Stage};

const SCRIPTS: [&str; 5] = [
    include_str!("../page/history.js"),
    include_str!("../page/layout.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/listing.js"),
    include_str!("../page/main.js"),
];

pub fn render(
    name: &str,
    stages: &[Stage],
    names: &[Option<String>],
    meanings: &[(String, String)],
    ending: Option<&str>,
) -> String {
    let mut lines = Lines::default();
    let stages: Vec<Value> = stages.iter().map(|stage| lines.stage(stage)).collect();
    let data = json!({ "name": name, "names": names, "meanings": meanings, "ending": ending, "lines": lines.all, "stages": stages });
    // Only a `<` can end a script, or begin a comment in one.
    let data = data.to_string().replace('<', "\\u003c");
    format!(
        include_str!("../page/page.html"),
        style = include_str!("../page/style.css"),
        data = data,
        script = SCRIPTS.join("\n")
    )
}

/// Most lines are the same in many stages, so each is written once and referred to by its position.
#[derive(Default)]
struct Lines<'a> {
    all: Vec<Value>,
    positions: FxHashMap<&'a Line, usize>,
}

impl<'a> Lines<'a> {
    fn stage(&mut self, stage: &'a Stage) -> Value {
        let blocks: Vec<Value> = stage.blocks.iter().map(|node| self.node(node)).collect();
        json!({
            "name": stage.name,
            "machine": stage.form == Form::Machine,
            "header": stage.header,
            "blocks": blocks,
            "remarks": stage.remarks,
            "replaced": stage.replaced,
        })
    }

    fn node(&mut self, node: &'a Node) -> Value {
        let lines: Vec<usize> = node.lines.iter().map(|line| self.line(line)).collect();
        let funclet = node.funclet.map(|funclet| match funclet {
            Funclet::At(position) => json!(position),
            Funclet::Several => json!("several"),
        });
        let endless = node.is_endless.then_some(true);
        sparse(json!({
            "name": node.name, "id": node.identity, "funclet": funclet, "endless": endless, "edges": node.edges, "lines": lines,
        }))
    }

    fn line(&mut self, line: &'a Line) -> usize {
        *self.positions.entry(line).or_insert_with(|| {
            let Line { identity, text, exit, depth, areas, roots, encoding } = line;
            let (depth, areas) = (Some(depth).filter(|&&depth| depth != 0), Some(areas).filter(|all| !all.is_empty()));
            self.all.push(sparse(json!({
                "id": identity, "text": text, "exit": exit, "depth": depth, "areas": areas, "roots": roots, "encoding": encoding,
            })));
            self.all.len() - 1
        })
    }
}

/// An object without its fields that are null.
fn sparse(mut object: Value) -> Value {
    object.as_object_mut().expect("an object").retain(|_, field| !field.is_null());
    object
}
