//! The text of a function, an instruction at a time, for those who show it as it changes.

use std::collections::BTreeMap;

use landfall_ir::*;

use super::attributes::attributes;
use super::constants::constant;
use super::function::{Body, Edges};
use super::metadata::{attachments, contents};
use super::names::LocalNames;
use super::survey::Survey;
use super::writer::{Writer, put};

/// Attribute groups and metadata keep their numbers from one call to the next. Debug information is left out.
#[derive(Default)]
pub struct Listing {
    survey: Survey,
    /// The nodes that some instruction has had, by their numbers.
    attached: BTreeMap<u32, NodeId>,
}

impl Listing {
    /// The header, and each instruction by its id.
    pub fn function(&mut self, m: &Module, f: &Function, names: &LocalNames) -> (String, Vec<String>) {
        self.survey.global(m, f.id);
        self.survey.body(m, f);
        self.survey.labels.extend(f.labels.iter().map(|&(label, block)| ((f.id, label), names.blocks[block.index()])));
        let (w, body, edges) = (&mut Writer::new(m, &self.survey), Body { f, names }, &mut Edges::new(f));
        let mut lines = vec![String::new(); f.inst_count()];
        for inst in f.all_insts() {
            body.instruction(w, f.block_of(inst), inst, edges);
            attachments(w, f[inst].attachments, ", ");
            lines[inst.index()] = w.take_string();
            let numbered = |&(_, node): &Attachment| Some((self.survey.nodes.number(node)?, node));
            self.attached.extend(m[f[inst].attachments].iter().filter_map(numbered));
        }
        body.header(w);
        (w.take_string(), lines)
    }

    pub fn constant(&self, m: &Module, value: Value) -> String {
        let w = &mut Writer::new(m, &self.survey);
        constant(w, value);
        w.take_string()
    }

    /// What each `#N` and `!N` so far stands for.
    pub fn meanings(&self, m: &Module) -> Vec<(String, String)> {
        let (w, mut meanings) = (&mut Writer::new(m, &self.survey), Vec::new());
        for (number, &attrs) in self.survey.groups.items.iter().enumerate() {
            attributes(w, attrs, true);
            meanings.push((format!("#{number}"), w.take_string().trim_start().into()));
        }
        for (number, &node) in &self.attached {
            contents(w, &m[node].contents);
            meanings.push((format!("!{number}"), w.take_string()));
        }
        meanings
    }
}

/// The name of a value or a block, with its sigil.
pub fn print_local(m: &Module, name: Identifier) -> String {
    let survey = Survey::default();
    let w = &mut Writer::new(m, &survey);
    put!(w, "%", name);
    w.take_string()
}
