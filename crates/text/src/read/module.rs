//! Everything outside the bodies of functions.
//!
//! Anything may be used before it is defined, so entities are taken by kind: first the target, then types, attribute
//! groups and all names. What is left, which is most of the text, depends only on those and is parsed in parallel.

use landfall_ir::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::globals::{self, BodyHeader};
use super::lexer::{Lexer, Symbol};
use super::outline::{BLOCK_ADDRESS, Entity, Kind, Outline, not_an_entity};
use super::parser::{Memo, NamedType, Numbered, Parser, Symbols, defined_twice};
use super::signature::Shape;
use super::table::Table;
use super::{ReadOptions, attributes, body, constants, metadata, types};

/// What the reader of a body needs to know of its function.
pub struct Definition<'s> {
    pub function: Global,
    pub header: BodyHeader,
    pub braces: std::ops::Range<u32>,
    /// The labels that some `blockaddress` names, and where.
    pub labels: Vec<(Symbol<'s>, Place)>,
}

pub struct Declarations<'s> {
    pub module: Module,
    pub symbols: Symbols,
    pub definitions: Vec<Definition<'s>>,
}

#[derive(Clone, Copy)]
struct Text<'s, 'e> {
    source: &'s [u8],
    entities: &'e [Entity],
}

impl<'s, 'e> Text<'s, 'e> {
    fn lexer(self, entity: &Entity) -> Lexer<'s> {
        Lexer::new(self.source, entity.start.0 as usize)
    }

    fn of_kind(self, kind: Kind) -> impl Iterator<Item = &'e Entity> {
        self.entities.iter().filter(move |entity| entity.kind == kind)
    }

    /// The strings that end the entities of a kind, such as `target triple = "..."`.
    fn strings(self, kind: Kind, words: usize) -> Result<Vec<(Vec<u8>, Place)>> {
        let string = |entity| {
            let mut lexer = self.lexer(entity);
            (0..words).try_for_each(|_| lexer.skip_token())?;
            if kind != Kind::Assembly {
                lexer.expect(b'=')?;
            }
            let (place, text) = (lexer.place(), lexer.string()?);
            finish(&lexer, entity).map(|()| (text.into_owned(), place))
        };
        self.of_kind(kind).map(string).collect()
    }
}

fn finish(lexer: &Lexer, entity: &Entity) -> Result<()> {
    if lexer.place() == entity.end { Ok(()) } else { Err(not_an_entity(*lexer)) }
}

pub fn declarations<'s>(source: &'s [u8], outline: &Outline, options: &ReadOptions) -> Result<Declarations<'s>> {
    let text = Text { source, entities: &outline.entities };
    let mut module = empty_module(text, options)?;
    let mut symbols = Symbols::default();
    define_types(text, &mut module, &mut symbols)?;
    define_groups(text, &module, &mut symbols)?;
    define_comdats(text, &mut module, &mut symbols)?;
    reserve_nodes(text, &module, &mut symbols)?;
    let rest = name_globals(text, &mut module, &mut symbols)?;
    let mut definitions = parse_rest(text, &rest, &mut module, &symbols)?;
    find_labels(text, &outline.block_addresses, &module, &symbols, &mut definitions)?;
    upgrade::module(&mut module);
    Ok(Declarations { module, symbols, definitions })
}

fn empty_module(text: Text, options: &ReadOptions) -> Result<Module> {
    let last = |kind| {
        let strings = text.strings(kind, 2)?;
        Ok::<_, Box<Diagnostic>>(strings.last().map(|(text, place)| (String::from_utf8_lossy(text).into(), *place)))
    };
    let mut m = Module::for_source(last(Kind::Triple)?, last(Kind::DataLayout)?, options.target)?;
    m.source_filename = text.strings(Kind::SourceFilename, 1)?.last().map(|(name, _)| m.name(name));
    m.assembly = text.strings(Kind::Assembly, 2)?.iter().map(|(line, place)| (m.name(line), *place)).collect();
    Ok(m)
}

/// A type is interned after its members. So one that needs another that is still waiting is parsed again after it.
fn define_types(text: Text, m: &mut Module, symbols: &mut Symbols) -> Result<()> {
    let mut definitions: Vec<(&Entity, Symbol, Lexer)> = Vec::new();
    for entity in text.of_kind(Kind::Type) {
        let mut lexer = text.lexer(entity);
        let name = lexer.symbol(b'%')?;
        lexer.expect(b'=')?;
        lexer.expect_keyword("type")?;
        if let Some(NamedType::Waiting(first)) = symbols.types.insert(&name, NamedType::Waiting(definitions.len())) {
            return Err(defined_twice('%', &name, definitions[first].0.start, entity.start));
        }
        definitions.push((entity, name, lexer));
    }
    let (mut identified, mut memo) = (vec![None; definitions.len()], Memo::default());
    in_dependency_order(definitions.len(), "type", |position, missing| {
        let (entity, name, lexer) = &definitions[position];
        let p = &mut Parser::new(*lexer, m, symbols, &mut memo);
        let (ty, is_identified) = type_definition(p, name.intern(m))?;
        finish(p, entity)?;
        missing.append(&mut p.missing_types);
        if missing.is_empty() {
            let depth = p.deepest;
            symbols.types.insert(name, NamedType::Known { ty, depth });
            identified[position] = is_identified.then_some(ty);
        }
        Ok(())
    })?;
    m.named_types = identified.into_iter().flatten().collect();
    Ok(())
}

/// The type, and whether it is a structure with this name rather than another name for some type.
fn type_definition(p: &mut Parser, name: Identifier) -> Result<(Type, bool)> {
    if p.keyword("opaque") {
        let opaque = Composite::Struct { name: Some(name), fields: Box::default(), packed: false, opaque: true };
        Ok((p.m.types.intern(&opaque), true))
    } else if types::at_structure(p) {
        Ok((p.nested(|p| types::structure(p, Some(name)))?, true))
    } else {
        Ok((types::any_type(p)?, false))
    }
}

fn define_groups(text: Text, m: &Module, symbols: &mut Symbols) -> Result<()> {
    let mut memo = Memo::default();
    let groups = text.of_kind(Kind::AttributeGroup).map(|entity| {
        let p = &mut Parser::new(text.lexer(entity), m, symbols, &mut memo);
        let (number, attrs) = attributes::group(p)?;
        finish(p, entity).map(|()| (number, entity.start, attrs))
    });
    symbols.groups = Numbered::new('#', groups.collect::<Result<_>>()?)?;
    Ok(())
}

fn define_comdats(text: Text, m: &mut Module, symbols: &mut Symbols) -> Result<()> {
    let entities: Vec<&Entity> = text.of_kind(Kind::Comdat).collect();
    symbols.comdats.reserve(entities.len());
    for &entity in &entities {
        let mut lexer = text.lexer(entity);
        let Symbol::Name(name) = lexer.symbol(b'$')? else {
            fail!(entity.start, "a comdat needs a name, not a number")
        };
        lexer.expect(b'=')?;
        lexer.expect_keyword("comdat")?;
        let selection = lexer.expect_one_of("a kind of comdat, such as `any`", Selection::from_keyword)?;
        finish(&lexer, entity)?;
        let data = ComdatData { name: m.name(&name), selection };
        if let Some(first) = symbols.comdats.insert(data.name, m.comdats.push(data)) {
            return Err(defined_twice('$', &Symbol::Name(name), entities[first.index()].start, entity.start));
        }
    }
    Ok(())
}

fn reserve_nodes(text: Text, m: &Module, symbols: &mut Symbols) -> Result<()> {
    let nodes = text.of_kind(Kind::Node).map(|entity| {
        let mut lexer = text.lexer(entity);
        lexer.step(1);
        Ok((lexer.number()?, entity.start, m.nodes.reserve()))
    });
    symbols.nodes = Numbered::new('!', nodes.collect::<Result<_>>()?)?;
    Ok(())
}

/// An entity that is parsed in parallel, with its global if it is one.
type Job<'e> = (&'e Entity, Option<Global>);

/// Adds each global to the module with nothing but its name.
fn name_globals<'e>(text: Text<'_, 'e>, m: &mut Module, symbols: &mut Symbols) -> Result<Vec<Job<'e>>> {
    let is_global = |entity: &Entity| matches!(entity.kind, Kind::Variable | Kind::Declaration | Kind::Definition);
    let count = text.entities.iter().filter(|entity| is_global(entity)).count();
    symbols.globals = Table::with_capacity(count);
    m.reserve_globals(count);
    let mut jobs = Vec::with_capacity(text.entities.len());
    for entity in text.entities {
        if !is_global(entity) {
            let waits = matches!(entity.kind, Kind::Node | Kind::NamedMetadata | Kind::UseListOrder | Kind::Summary);
            jobs.extend(waits.then_some((entity, None)));
            continue;
        }
        let mut lexer = text.lexer(entity);
        while lexer.peek() != b'@' {
            if lexer.place() >= entity.end {
                fail!(entity.start, "this function has no name that begins with `@`");
            }
            lexer.skip_token()?;
        }
        let (place, symbol) = (lexer.place(), lexer.symbol(b'@')?);
        let role = match &symbol {
            Symbol::Name(name) if entity.kind == Kind::Declaration => Role::of(name),
            _ => Role::Ordinary,
        };
        let data = GlobalData { place, ..GlobalData::new(symbol.intern(m), GlobalKind::Removed) };
        let global = m.add_global(data);
        if let Some((first, _)) = symbols.globals.insert(&symbol, (global, role)) {
            return Err(defined_twice('@', &symbol, m[first].place, place));
        }
        jobs.push((entity, Some(global)));
    }
    Ok(jobs)
}

/// What one thread made of a run of jobs.
#[derive(Default)]
struct Parsed<'s> {
    globals: Vec<(Global, GlobalData)>,
    definitions: Vec<Definition<'s>>,
    named_metadata: Vec<NamedMetadata>,
    unchecked_uses: Vec<(Global, Type, Place)>,
}

fn parse_rest<'s>(text: Text<'s, '_>, jobs: &[Job], m: &mut Module, symbols: &Symbols) -> Result<Vec<Definition<'s>>> {
    const JOBS_IN_A_RUN: usize = 1024;
    let parse = |memo: &mut Memo, run: &[Job]| parse_run(text, run, m, symbols, memo);
    let runs: Vec<Result<Parsed>> = if jobs.len() <= JOBS_IN_A_RUN {
        vec![parse(&mut Memo::default(), jobs)]
    } else {
        jobs.par_chunks(JOBS_IN_A_RUN).map_init(Memo::default, parse).collect()
    };
    let (mut definitions, mut uses, mut positions) = (Vec::new(), Vec::new(), FxHashMap::default());
    definitions.reserve(text.of_kind(Kind::Definition).count());
    for run in runs {
        let run = run?;
        run.globals.into_iter().for_each(|(global, data)| m[global] = data);
        definitions.extend(run.definitions);
        uses.extend(run.unchecked_uses);
        for named in run.named_metadata {
            // A name that comes again adds to its list.
            let position = *positions.entry(named.name).or_insert(m.named_metadata.len());
            match m.named_metadata.get_mut(position) {
                Some(earlier) => earlier.nodes.extend(named.nodes),
                None => m.named_metadata.push(named),
            }
        }
    }
    let mut memo = Memo::default();
    let p = &mut Parser::new(Lexer::new(b"", 0), m, symbols, &mut memo);
    uses.into_iter().try_for_each(|(global, ty, place)| constants::global_value(p, global, ty, place).map(drop))?;
    Ok(definitions)
}

fn parse_run<'s>(text: Text, run: &[Job], m: &Module, symbols: &Symbols, memo: &mut Memo) -> Result<Parsed<'s>> {
    let (mut parsed, mut shape) = (Parsed::default(), Shape::default());
    parsed.globals.reserve(run.iter().filter(|job| job.1.is_some()).count());
    parsed.definitions.reserve(run.iter().filter(|job| job.0.kind == Kind::Definition).count());
    let p = &mut Parser::new(Lexer::new(b"", 0), m, symbols, memo);
    p.unchecked_uses = Some(Vec::new());
    for &(entity, global) in run {
        p.lexer = text.lexer(entity);
        match (global, entity.kind) {
            (Some(global), kind) => {
                let mut data = m[global].clone();
                if kind == Kind::Variable {
                    globals::variable(p, &mut data)?;
                } else {
                    let header = globals::function(p, &mut data, &mut shape)?;
                    if kind == Kind::Definition {
                        skip_body(p, entity)?;
                        let braces = entity.braces.clone();
                        parsed.definitions.push(Definition { function: global, header, braces, labels: Vec::new() });
                    }
                }
                parsed.globals.push((global, data));
            }
            (None, Kind::Node) => metadata::definition(p)?,
            (None, Kind::NamedMetadata) => parsed.named_metadata.push(metadata::named(p)?),
            (None, Kind::UseListOrder) => use_list_order(p)?,
            (None, _) => summary(p)?,
        }
        finish(p, entity)?;
    }
    parsed.unchecked_uses = p.unchecked_uses.take().unwrap_or_default();
    Ok(parsed)
}

fn skip_body(p: &mut Parser, entity: &Entity) -> Result<()> {
    if p.peek() != b'{' {
        return Err(p.expected("`{` and the body of the function"));
    }
    if p.place().0 == entity.braces.start {
        p.advance(entity.braces.len());
        return Ok(());
    }
    // Something with braces of its own follows the body.
    let length = super::outline::exact_braces_length(p.lexer)?;
    p.advance(length);
    Err(not_an_entity(p.lexer))
}

/// Landfall keeps no use lists, so their order is read and dropped.
fn use_list_order(p: &mut Parser) -> Result<()> {
    if p.keyword("uselistorder_bb") {
        constants::global(&mut p.lexer, p.symbols)?;
        p.expect(b',')?;
        p.symbol(b'%')?;
    } else {
        p.expect_keyword("uselistorder")?;
        constants::typed_constant(p)?;
    }
    body::use_list_indices(p)
}

/// `^N = kind: ...` is for the thin linker, and is dropped.
fn summary(p: &mut Parser) -> Result<()> {
    p.skip_token()?;
    p.expect(b'=')?;
    p.skip_token()?;
    p.expect(b':')?;
    if p.peek() == b'(' { p.parenthesized(|_| {}) } else { p.number::<u64>().map(drop) }
}

/// A `blockaddress` in one body may name a label in another, and bodies are read in any order. So all are found first.
fn find_labels<'s>(
    text: Text<'s, '_>,
    candidates: &[usize],
    m: &Module,
    symbols: &Symbols,
    definitions: &mut [Definition<'s>],
) -> Result<()> {
    let mut lexer = Lexer::new(text.source, text.entities[0].start.0 as usize);
    for &found in candidates {
        // Only lexing from the start of its entity can tell whether it is a keyword.
        let entity = text.entities.partition_point(|entity| entity.end.0 as usize <= found);
        if lexer.place() < text.entities[entity].start {
            lexer = text.lexer(&text.entities[entity]);
        }
        while lexer.offset() < found {
            lexer.skip_token()?;
        }
        let place = lexer.place();
        if lexer.offset() > found || !lexer.keyword(BLOCK_ADDRESS) || lexer.peek() != b'(' {
            continue;
        }
        let (function, label) = constants::block_address(&mut lexer, symbols)?;
        match definitions.binary_search_by_key(&function, |definition| definition.function) {
            Ok(position) => definitions[position].labels.push((label, place)),
            Err(_) => fail!(place, "`@{}` is not a function with a body", m.display_name(m[function].name)),
        }
    }
    Ok(())
}
