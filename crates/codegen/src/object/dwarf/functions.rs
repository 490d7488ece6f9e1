//! What describes code: the table of lines, and each function's tree of blocks and inlined calls, with their variables.

use std::ops::Range;

use gimli::write::{AttributeValue, RangeList};

use super::unit::DEEPEST;
use super::*;
use crate::debug::Local;

/// A scope in one copy of its function: the function's own, or the one for an inlined call.
struct Scope<'a> {
    node: DebugNode<'a>,
    /// The location of the call, if the scope is an inlined function.
    call: Option<DebugNode<'a>>,
    /// It comes before this one. The first scope is the function.
    parent: usize,
    ranges: Vec<Range<u32>>,
    variables: Vec<(DebugNode<'a>, &'a [Claim])>,
}

struct Scopes<'a> {
    list: Vec<Scope<'a>>,
    /// By scope and inlined call.
    positions: FxHashMap<(NodeId, Option<NodeId>), usize>,
    /// No other lexical block is worth an entry.
    with_variables: FxHashSet<NodeId>,
}

pub fn describe<'a>(unit: &mut Unit<'a>, functions: &[(&PlacedFunction, &'a DebugInfo)]) {
    let (mut all, mut defined) = (Vec::new(), FxHashSet::default());
    for &(placed, debug) in functions {
        let (start, code) = (unit.address(Destination::Location(placed.start)), &placed.function.code);
        let subprogram = DebugNode::of(unit.m, debug.subprogram).expect("it named its unit");
        lines(unit, subprogram, debug, start, code.code_size);
        let scopes = Scopes::of(unit.m, subprogram, debug, code.code_size);
        let inlined = scopes.iter().filter(|scope| scope.call.is_some()).map(|scope| scope.node.id);
        unit.abstract_subprograms.extend(inlined.chain((!defined.insert(subprogram.id)).then_some(subprogram.id)));
        all.push((code, start, scopes));
    }
    let whole = all.iter().map(|&(code, begin, _)| dw::Range::StartLength { begin, length: code.code_size.into() });
    if !all.is_empty() {
        let (root, ranges) = (unit.root(), unit.out.ranges.add(RangeList(whole.collect())));
        unit.set(root, DW_AT_low_pc, AttributeValue::Address(dw::Address::Constant(0)));
        unit.set(root, DW_AT_ranges, AttributeValue::RangeListRef(ranges));
    }
    for (code, start, scopes) in all {
        let mut entries = Vec::new();
        for mut scope in scopes {
            let entry = scope_entry(unit, &scope, entries.get(scope.parent).copied());
            entries.push(entry);
            set_ranges(unit, entry, start, &scope.ranges);
            scope.variables.sort_by_key(|(variable, _)| variable.count("arg").unwrap_or(0).wrapping_sub(1));
            for (variable, claims) in scope.variables {
                let Some(own) = unit.add_node(entry, variable) else { continue };
                // The type of an array may refer to the variable that has its length.
                unit.entries.entry(variable.id).or_insert(own);
                locations::place(unit, own, claims, Some(&code.frame));
            }
        }
    }
}

fn lines(unit: &mut Unit, subprogram: DebugNode, debug: &DebugInfo, start: dw::Address, size: u32) {
    let m = unit.m;
    let opening = subprogram.count("scopeLine").or(subprogram.count("line")).unwrap_or(0);
    let rows = debug.locations.iter().filter_map(|&(offset, location)| {
        let location = DebugNode::of(m, location)?;
        Some((
            offset,
            location.node("scope")?,
            location.count("line").unwrap_or(0),
            location.count("column").unwrap_or(0),
        ))
    });
    unit.out.line_program.begin_sequence(Some(start));
    let (mut statement, mut is_prologue) = (None, true);
    for (position, (offset, scope, line, column)) in [(0, subprogram, opening, 0)].into_iter().chain(rows).enumerate() {
        let (file, row) = (unit.file(scope), unit.out.line_program.row());
        (row.address_offset, row.line, row.column) = (offset.into(), (line as u32).into(), column);
        row.file = file.unwrap_or(row.file);
        row.prologue_end = position > 0 && line != 0 && std::mem::take(&mut is_prologue);
        // Line zero is code that belongs to no line, and so does not end one.
        row.is_statement = line != 0 && (statement.replace((file, line)) != Some((file, line)) || row.prologue_end);
        unit.out.line_program.generate_row();
    }
    unit.out.line_program.end_sequence(size.into());
}

/// `parent` is `None` for the function itself.
fn scope_entry<'a>(unit: &mut Unit<'a>, scope: &Scope<'a>, parent: Option<Entry>) -> Entry {
    match (parent, scope.call) {
        (Some(parent), None) => unit.add(parent, DW_TAG_lexical_block),
        (Some(parent), Some(call)) => {
            let (entry, file) =
                (unit.add(parent, DW_TAG_inlined_subroutine), call.node("scope").and_then(|scope| unit.file(scope)));
            unit.set_reference(entry, DW_AT_abstract_origin, Some(scope.node));
            file.into_iter().for_each(|file| unit.set(entry, DW_AT_call_file, AttributeValue::FileIndex(Some(file))));
            unit.set_count(entry, DW_AT_call_line, call.count("line"));
            unit.set_count(entry, DW_AT_call_column, call.count("column"));
            entry
        }
        (None, _) => {
            let own = unit.entry(scope.node).filter(|_| !unit.abstract_subprograms.contains(&scope.node.id));
            let entry = own.unwrap_or_else(|| {
                let copy = unit.add(unit.root(), DW_TAG_subprogram);
                unit.set_reference(copy, DW_AT_abstract_origin, Some(scope.node));
                copy
            });
            unit.set(
                entry,
                DW_AT_frame_base,
                AttributeValue::Exprloc(dw::Expression::raw(vec![DW_OP_call_frame_cfa.0])),
            );
            entry
        }
    }
}

fn set_ranges(unit: &mut Unit, entry: Entry, start: dw::Address, ranges: &[Range<u32>]) {
    match (ranges, start) {
        ([], _) => {}
        ([only], dw::Address::Symbol { symbol, .. }) => {
            unit.set(
                entry,
                DW_AT_low_pc,
                AttributeValue::Address(dw::Address::Symbol { symbol, addend: only.start.into() }),
            );
            unit.set_count(entry, DW_AT_high_pc, Some(only.len() as u64));
        }
        _ => {
            let pairs =
                ranges.iter().map(|range| dw::Range::OffsetPair { begin: range.start.into(), end: range.end.into() });
            let list = unit
                .out
                .ranges
                .add(RangeList([dw::Range::BaseAddress { address: start }].into_iter().chain(pairs).collect()));
            unit.set(entry, DW_AT_ranges, AttributeValue::RangeListRef(list));
        }
    }
}

impl<'a> Scopes<'a> {
    fn of(m: &'a Module, subprogram: DebugNode<'a>, debug: &'a DebugInfo, size: u32) -> Vec<Scope<'a>> {
        let node = |id| DebugNode::of(m, id);
        let placed =
            |local: &'a Local| Some((node(local.variable)?, local.inlined_at.and_then(node), &local.claims[..]));
        let mut variables: Vec<_> = debug.variables.iter().filter_map(placed).collect();
        // A variable that is nowhere is listed too, since it hides any global of its name.
        let known: FxHashSet<NodeId> = variables.iter().filter(|it| it.1.is_none()).map(|it| it.0.id).collect();
        let retained = subprogram.list("retainedNodes").flatten().filter(|it| it.kind == b"DILocalVariable");
        variables.extend(retained.filter(|it| !known.contains(&it.id)).map(|it| (it, None, &[][..])));

        let whole = Scope { node: subprogram, call: None, parent: 0, ranges: Vec::new(), variables: Vec::new() };
        let with_variables = variables.iter().filter_map(|it| Some(block_around(it.0)?.id)).collect();
        let mut scopes = Scopes { list: vec![whole], positions: FxHashMap::default(), with_variables };
        let ends = debug.locations.iter().skip(1).map(|location| location.0).chain([size]);
        let mut runs: Vec<(usize, Range<u32>)> = Vec::new();
        for (&(start, location), end) in debug.locations.iter().zip(ends) {
            let scope = node(location).map_or(0, |it| scopes.find(block_around(it), it.node("inlinedAt"), 0));
            match runs.last_mut() {
                Some(last) if last.0 == scope => last.1.end = end,
                _ => runs.push((scope, start..end)),
            }
        }
        runs.into_iter().for_each(|(scope, range)| scopes.cover(scope, range));
        scopes.list[0].ranges.push(0..size);
        let with_code = scopes.list.len();
        for (variable, call, claims) in variables {
            let scope = scopes.find(block_around(variable), call, 0);
            scopes.list[scope].variables.push((variable, claims));
        }
        scopes.list.truncate(with_code);
        scopes.list
    }

    /// The scope that describes a node in the copy for an inlined call.
    fn find(&mut self, node: Option<DebugNode<'a>>, call: Option<DebugNode<'a>>, depth: u32) -> usize {
        let Some(node) = node.filter(|_| depth < DEEPEST) else { return 0 };
        let key = (node.id, call.map(|call| call.id));
        if let Some(&known) = self.positions.get(&key) {
            return known;
        }
        let (parent, is_listed, call) = match (node.kind, call) {
            (b"DISubprogram", None) => return 0,
            (b"DISubprogram", Some(call)) => {
                (self.find(block_around(call), call.node("inlinedAt"), depth + 1), true, Some(call))
            }
            _ => (self.find(block_around(node), call, depth + 1), self.with_variables.contains(&node.id), None),
        };
        if is_listed {
            self.list.push(Scope { node, call, parent, ranges: Vec::new(), variables: Vec::new() });
        }
        *self.positions.entry(key).or_insert(if is_listed { self.list.len() - 1 } else { parent })
    }

    fn cover(&mut self, mut scope: usize, range: Range<u32>) {
        while scope != 0 && !range.is_empty() {
            let Scope { ranges, parent, .. } = &mut self.list[scope];
            match ranges.last_mut() {
                Some(last) if last.end == range.start => last.end = range.end,
                _ => ranges.push(range.clone()),
            }
            scope = *parent;
        }
    }
}

/// The lexical block or the subprogram that a node is in. A `DILexicalBlockFile` only says that the file is another.
fn block_around(node: DebugNode) -> Option<DebugNode> {
    let scopes = std::iter::successors(node.node("scope"), |scope| scope.node("scope"));
    scopes.take(DEEPEST as usize).find(|scope| scope.kind != b"DILexicalBlockFile")
}
