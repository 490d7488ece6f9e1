//! A unit while it is being made: its tree of entries, its files, and the codes that words stand for.

use gimli::write::{AttributeValue, FileId, LineProgram, LineString, UnitEntryId};
use landfall_x86::Mode;

use super::*;

/// Readers recurse on the tree, so what is nested deeper than this goes at its root.
pub const DEEPEST: u32 = 500;

#[derive(Clone, Copy)]
pub struct Entry {
    pub id: UnitEntryId,
    pub depth: u32,
}

pub struct Unit<'a> {
    pub m: &'a Module,
    pub mode: Mode,
    pub out: dw::Unit,
    pub entries: FxHashMap<NodeId, Entry>,
    /// Entries that have no attributes yet. Filling one may add more, so nothing recurses on a graph of types.
    pub unfilled: Vec<(DebugNode<'a>, Entry)>,
    /// The subprograms whose code is described apart from them, since there may be several copies.
    pub abstract_subprograms: FxHashSet<NodeId>,
    dwarf: &'a mut dw::Dwarf,
    /// What each [`dw::Address::Symbol`] stands for.
    targets: &'a mut Vec<Destination>,
    files: FxHashMap<NodeId, FileId>,
    codes: FxHashMap<Name, Option<u16>>,
}

impl<'a> Unit<'a> {
    pub fn new(
        object: &Object<'a>,
        node: DebugNode<'a>,
        dwarf: &'a mut dw::Dwarf,
        targets: &'a mut Vec<Destination>,
    ) -> Unit<'a> {
        let encoding =
            gimli::Encoding { format: gimli::Format::Dwarf32, version: 5, address_size: object.word_bytes() };
        let file = node.node("file");
        let [folder, name] = path(file).map(|text| LineString::new(text, encoding, &mut dwarf.line_strings));
        let lines = LineProgram::new(encoding, gimli::LineEncoding::default(), folder, None, name, None);
        let mut unit = Unit {
            m: object.m,
            mode: object.model.mode,
            out: dw::Unit::new(encoding, lines),
            entries: FxHashMap::default(),
            unfilled: Vec::new(),
            abstract_subprograms: FxHashSet::default(),
            dwarf,
            targets,
            files: FxHashMap::default(),
            codes: FxHashMap::default(),
        };
        let (root, [folder, name]) = (unit.root(), path(file));
        let language = node.field("language").and_then(|field| unit.code(field, |code| DwLang(code).static_string()));
        unit.set_text(root, DW_AT_producer, node.text("producer"));
        unit.set(root, DW_AT_language, AttributeValue::Language(language.map_or(DW_LANG_C99, DwLang)));
        unit.set_text(root, DW_AT_name, Some(name));
        unit.set_text(root, DW_AT_comp_dir, Some(folder));
        unit
    }

    pub fn finish(self) {
        self.dwarf.units.add(self.out);
    }

    pub fn root(&self) -> Entry {
        Entry { id: self.out.root(), depth: 0 }
    }

    pub fn add(&mut self, parent: Entry, tag: DwTag) -> Entry {
        let parent = if parent.depth < DEEPEST { parent } else { self.root() };
        Entry { id: self.out.add(parent.id, tag), depth: parent.depth + 1 }
    }

    /// A new entry for a node, which is filled in later. `None` if DWARF has nothing for such a node.
    pub fn add_node(&mut self, parent: Entry, node: DebugNode<'a>) -> Option<Entry> {
        let tag = entries::tag(self, node)?;
        let entry = self.add(parent, tag);
        self.unfilled.push((node, entry));
        Some(entry)
    }

    /// The one entry for a node, within that for its scope.
    pub fn entry(&mut self, node: DebugNode<'a>) -> Option<Entry> {
        if let Some(&known) = self.entries.get(&node.id) {
            return Some(known);
        }
        // A definition that has a declaration is found through that.
        let scope = |inner: &DebugNode<'a>| inner.node("scope").filter(|_| inner.node("declaration").is_none());
        let chain = std::iter::successors(Some(node), scope).take_while(|outer| !self.entries.contains_key(&outer.id));
        let missing: Vec<_> = chain.take(DEEPEST as usize).collect();
        let known = missing.last().and_then(scope).and_then(|outer| self.entries.get(&outer.id).copied());
        let mut parent = known.unwrap_or(self.root());
        for outer in missing.into_iter().rev() {
            if let Some(entry) = self.entries.get(&outer.id).copied().or_else(|| self.add_node(parent, outer)) {
                self.entries.insert(outer.id, entry);
                parent = entry;
            }
        }
        self.entries.get(&node.id).copied()
    }

    pub fn set(&mut self, entry: Entry, name: DwAt, value: AttributeValue) {
        self.out.get_mut(entry.id).set(name, value);
    }

    pub fn set_flag(&mut self, entry: Entry, name: DwAt, holds: bool) {
        if holds {
            self.set(entry, name, AttributeValue::FlagPresent);
        }
    }

    pub fn set_count(&mut self, entry: Entry, name: DwAt, count: Option<u64>) {
        count.into_iter().for_each(|count| self.set(entry, name, AttributeValue::Udata(count)));
    }

    pub fn set_text(&mut self, entry: Entry, name: DwAt, text: Option<&[u8]>) {
        if let Some(text) = text {
            let id = self.dwarf.strings.add(text);
            self.set(entry, name, AttributeValue::StringRef(id));
        }
    }

    pub fn set_reference(&mut self, entry: Entry, name: DwAt, node: Option<DebugNode<'a>>) {
        if let Some(target) = node.and_then(|node| self.entry(node)) {
            self.set(entry, name, AttributeValue::UnitRef(target.id));
        }
    }

    /// The file of a scope or of a declaration.
    pub fn file(&mut self, node: DebugNode) -> Option<FileId> {
        let file = node.node("file")?;
        Some(*self.files.entry(file.id).or_insert_with(|| {
            let encoding = self.out.encoding();
            let [folder, name] =
                path(Some(file)).map(|text| LineString::new(text, encoding, &mut self.dwarf.line_strings));
            let folder = self.out.line_program.add_directory(folder);
            self.out.line_program.add_file(name, folder, None)
        }))
    }

    pub fn address(&mut self, target: Destination) -> dw::Address {
        self.targets.push(target);
        dw::Address::Symbol { symbol: self.targets.len() - 1, addend: 0 }
    }

    /// The number that a word such as `DW_TAG_member` stands for, given how numbers of its kind are spelled.
    pub fn code(&mut self, field: &Field, spell: fn(u16) -> Option<&'static str>) -> Option<u16> {
        match *field {
            Field::Int(number) => number.try_into().ok(),
            Field::Words(word) => *self.codes.entry(word).or_insert_with(|| {
                (0..=u16::MAX).find(|&code| spell(code).is_some_and(|name| *name.as_bytes() == self.m[word]))
            }),
            _ => None,
        }
    }
}

/// The folder and the name of a `DIFile`.
fn path(file: Option<DebugNode<'_>>) -> [&[u8]; 2] {
    [("directory", "."), ("filename", "<unknown>")]
        .map(|(label, otherwise)| file.and_then(|file| file.text(label)).unwrap_or(otherwise.as_bytes()))
}
