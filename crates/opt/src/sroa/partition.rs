//! Cuts compound locals into pieces.
//!
//! Each byte notes the types that are accessed from it, and whether it is ever read and ever written. Copies between
//! locals carry these notes across. A piece then takes the widest type at its start, unless that is an integer with
//! another access starting inside it, as when a structure is passed as a word. Bytes that are only copied become words
//! too, or stay in a smaller local if there are many; bytes that are not both written and read are dropped.

use landfall_ir::*;

use super::leaves;
use super::survey::{Address, Shape, Survey, Use};
use super::variables::{Variable, Variables};
use crate::bits::is_convertible;

/// The largest compound local that is cut, and the longest run of copied bytes that becomes words.
const LARGEST: u32 = 1024;
const LONGEST_RUN: u32 = 32;

#[derive(Clone, Copy)]
pub struct Piece {
    pub offset: u32,
    pub size: u32,
    pub home: Home,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Variable(Variable, Type),
    Memory(Value, Align),
    Nowhere,
}

#[derive(Clone, Copy)]
struct Cell {
    widest: Option<Type>,
    narrowest: Option<Type>,
    /// It is seen as several types, or a copy begins or ends just before it.
    mixed: bool,
    edge: bool,
    read: bool,
    written: bool,
}

#[derive(Default)]
pub struct Partition {
    pieces: Vec<Piece>,
    cells: Vec<Cell>,
    /// By local: its first cell.
    starts: Vec<u32>,
    /// Cells to, cells from, length.
    copies: Vec<(usize, usize, usize)>,
    /// Accesses that must be exactly a piece.
    inconvertible: Vec<(Address, Type)>,
}

impl Cell {
    const BLANK: Cell = Cell { widest: None, narrowest: None, mixed: false, edge: false, read: false, written: false };

    fn note(&mut self, m: &Module, ty: Type) {
        // Among types of one size, a pointer keeps its provenance.
        let size = |ty| m.types.store_size(ty) as i64;
        let preference = |ty: Type| (ty.is_pointer(), ty.is_vector(), ty.is_int());
        self.mixed |= self.widest.is_some_and(|old| old != ty);
        if self.widest.is_none_or(|old| (size(ty), preference(ty)) > (size(old), preference(old))) {
            self.widest = Some(ty);
        }
        if self.narrowest.is_none_or(|old| (-size(ty), preference(ty)) > (-size(old), preference(old))) {
            self.narrowest = Some(ty);
        }
    }
}

impl Partition {
    pub fn of(&self, survey: &Survey, local: u32) -> &[Piece] {
        let range = &survey.locals[local as usize].pieces;
        &self.pieces[range.start as usize..range.end as usize]
    }

    /// Gives each local its pieces, or else keeps it. Returns whether any is not kept.
    pub fn compute(&mut self, m: &Module, f: &mut Function, survey: &mut Survey, variables: &mut Variables) -> bool {
        self.pieces.clear();
        self.inconvertible.clear();
        if survey.locals.iter().any(|local| local.shape == Shape::Compound) {
            self.note_accesses(m, f, survey);
            self.follow_copies(m);
        }
        for index in 0..survey.locals.len() {
            let local = &mut survey.locals[index];
            let start = self.pieces.len();
            match local.shape {
                Shape::Scalar(ty) => self.add_variable(m, variables, 0, ty),
                Shape::Compound => {
                    self.cut(m, variables, self.starts[index] as usize, local.size);
                    if !self.is_workable(m, index as u32, start) {
                        self.pieces.truncate(start);
                        local.shape = Shape::Kept;
                    }
                    self.allocate_memory(m, f, local.alloca, start);
                }
                Shape::Untouched | Shape::Kept => {}
            }
            local.pieces = start as u32..self.pieces.len() as u32;
        }
        survey.locals.iter().any(|local| local.shape != Shape::Kept)
    }

    fn note_accesses(&mut self, m: &Module, f: &Function, survey: &mut Survey) {
        self.cells.clear();
        self.starts.clear();
        self.copies.clear();
        for index in 0..survey.locals.len() {
            let local = &mut survey.locals[index];
            self.starts.push(self.cells.len() as u32);
            if local.shape == Shape::Compound && local.size > LARGEST {
                local.shape = Shape::Kept;
            } else if local.shape == Shape::Compound {
                self.cells.resize(self.cells.len() + local.size as usize + 1, Cell::BLANK);
                // The type of a local says where the collector finds references in it.
                if !m.types.layout.non_integral.is_empty() {
                    let (address, ty) = (Address { local: index as u32, offset: 0 }, f[local.alloca].element_type());
                    if m.types.size(ty) != local.size.into() || !self.note_declared(m, address, ty) {
                        local.shape = Shape::Kept;
                    }
                }
            }
        }
        for position in 0..survey.uses.len() {
            let is_cut = |address: &Address| survey.locals[address.local as usize].shape == Shape::Compound;
            let (inst, found) = survey.uses[position];
            let (ends, length) = match found {
                Use::Copy { to, from, length } => ([to, from], length as usize),
                Use::Fill(address, length) => ([Some(address), None], length as usize),
                _ => ([None, None], 0),
            };
            for address in ends.into_iter().flatten().filter(is_cut) {
                let start = self.cell(address);
                (self.cells[start].edge, self.cells[start + length].edge) = (true, true);
                if matches!(found, Use::Fill(..)) && !m.is_zero(f.arg(inst, 1)) {
                    self.cells[start..start + length].iter_mut().for_each(|cell| cell.mixed = true);
                }
            }
            let (address, size, writes) = match found {
                Use::Load(address, ty) | Use::Store(address, ty) if is_cut(&address) => {
                    if !self.note_type(m, address, ty) {
                        // Its other accesses will not be noted, and the copies to and from it must allow for any.
                        let local = &mut survey.locals[address.local as usize];
                        let cells = &mut self.cells[self.starts[address.local as usize] as usize..];
                        cells[..local.size as usize].fill(Cell { read: true, written: true, ..Cell::BLANK });
                        local.shape = Shape::Kept;
                    }
                    (address, m.types.store_size(ty) as u32, matches!(found, Use::Store(..)))
                }
                Use::Fill(address, length) if is_cut(&address) => (address, length, true),
                Use::Copy { to, from, length } => match (to.filter(is_cut), from.filter(is_cut)) {
                    (Some(to), Some(from)) => {
                        self.copies.push((self.cell(to), self.cell(from), length as usize));
                        continue;
                    }
                    (Some(to), None) => (to, length, true),
                    (None, Some(from)) => (from, length, false),
                    (None, None) => continue,
                },
                _ => continue,
            };
            let start = self.cell(address);
            for cell in &mut self.cells[start..start + size as usize] {
                *if writes { &mut cell.written } else { &mut cell.read } = true;
            }
        }
        self.inconvertible.sort_by_key(|access| access.0.local);
    }

    fn cell(&self, address: Address) -> usize {
        (self.starts[address.local as usize] + address.offset) as usize
    }

    /// Bytes have no type, and may be part of a reference that is passing through. Returns false as `note_type` does.
    fn note_declared(&mut self, m: &Module, address: Address, ty: Type) -> bool {
        let is_buffer = ty.kind() == TypeKind::Array && m.types.member(ty, 0) == Some(Type::I8);
        is_buffer || self.note_type(m, address, ty)
    }

    /// Returns false for an aggregate with too many members, or a vector that ends within a byte.
    fn note_type(&mut self, m: &Module, address: Address, ty: Type) -> bool {
        if ty.is_aggregate() {
            let mut note = |&(offset, leaf): &(u32, Type)| {
                self.note_type(m, Address { offset: address.offset + offset, ..address }, leaf)
            };
            return leaves(m, ty).is_some_and(|leaves| leaves.iter().all(&mut note));
        }
        let cell = self.cell(address);
        // A copy keeps every bit, even those that an access of an odd width ignores.
        let bits = m.types.store_size(ty) as u32 * 8;
        self.cells[cell].note(m, if ty.is_int() { Type::int(bits) } else { ty });
        if !is_convertible(m, ty) {
            self.inconvertible.push((address, ty));
        }
        ty.is_int() || m.types.bits(ty) == bits
    }

    /// Sweeps alternate in direction, since writes travel forwards and reads backwards.
    fn follow_copies(&mut self, m: &Module) {
        const SWEEPS: usize = 6;
        for sweep in 0..=SWEEPS {
            let mut settled = true;
            for &(to, from, length) in &self.copies {
                for byte in 0..length {
                    let [to, from] = self.cells.get_disjoint_mut([to + byte, from + byte]).expect("two locals");
                    settled &= to.written >= from.written && from.read >= to.read;
                    to.written |= from.written || sweep == SWEEPS;
                    from.read |= to.read || sweep == SWEEPS;
                    if (to.widest, to.narrowest) != (from.widest, from.narrowest) {
                        let types = [to.widest, to.narrowest, from.widest, from.narrowest];
                        let fits = |&ty: &Type| m.types.store_size(ty) as usize <= length - byte;
                        for ty in types.into_iter().flatten().filter(fits) {
                            to.note(m, ty);
                            from.note(m, ty);
                        }
                    }
                }
            }
            if settled && sweep > 0 {
                break;
            }
            self.copies.reverse();
        }
    }

    fn cut(&mut self, m: &Module, variables: &mut Variables, first_cell: usize, size: u32) {
        let cells = std::mem::take(&mut self.cells);
        let own = &cells[first_cell..first_cell + size as usize];
        let width = |ty: Type| m.types.store_size(ty) as u32;
        let next_start = |after: u32, end: u32| (after + 1..end).find(|&byte| own[byte as usize].widest.is_some());
        let (mut offset, mut accessed_until) = (0, 0);
        while offset < size {
            let cell = own[offset as usize];
            let end = if let (Some(widest), Some(narrowest)) = (cell.widest, cell.narrowest) {
                let splits = |ty: Type| next_start(offset, offset + width(ty)).filter(|_| ty.is_int());
                let ty = splits(widest).map_or(widest, |_| narrowest);
                let ty = splits(ty).map_or(ty, |inner| Type::int((inner - offset) * 8));
                self.add_variable(m, variables, offset, ty);
                offset + width(ty)
            } else if offset < accessed_until {
                let end = next_start(offset, accessed_until).unwrap_or(accessed_until);
                self.add_words(m, variables, offset, end)
            } else {
                let is_live = |cell: &Cell| cell.read && cell.written;
                let run = own[offset as usize..]
                    .iter()
                    .take_while(|next| next.widest.is_none() && is_live(next) == is_live(&cell));
                let size = run.count() as u32;
                if is_live(&cell) && size <= LONGEST_RUN && m.types.layout.non_integral.is_empty() {
                    self.add_words(m, variables, offset, offset + size)
                } else {
                    let home = if is_live(&cell) { Home::Memory(Value::NONE, Align::ONE) } else { Home::Nowhere };
                    self.pieces.push(Piece { offset, size, home });
                    offset + size
                }
            };
            for byte in offset..end {
                accessed_until = accessed_until.max(own[byte as usize].widest.map_or(0, |ty| byte + width(ty)));
            }
            offset = end;
        }
        self.cells = cells;
    }

    fn add_variable(&mut self, m: &Module, variables: &mut Variables, offset: u32, ty: Type) {
        let home = Home::Variable(variables.add(ty), ty);
        self.pieces.push(Piece { offset, size: m.types.store_size(ty) as u32, home });
    }

    /// Covers a range with aligned integers, and returns its end.
    fn add_words(&mut self, m: &Module, variables: &mut Variables, mut offset: u32, end: u32) -> u32 {
        while offset < end {
            let size = 1 << (offset | (m.target.word_bits() / 8)).trailing_zeros().min((end - offset).ilog2());
            self.add_variable(m, variables, offset, Type::int(size * 8));
            offset += size;
        }
        end
    }

    /// Whether the pieces from `start` on are an improvement, and need no conversion that is not allowed.
    fn is_workable(&self, m: &Module, local: u32, start: usize) -> bool {
        let pieces = &self.pieces[start..];
        let accesses = &self.inconvertible[self.inconvertible.partition_point(|access| access.0.local < local)..];
        let is_piece = |&(address, ty): &(Address, Type)| {
            let found = pieces.binary_search_by_key(&address.offset, |piece| piece.offset);
            found.is_ok_and(|index| matches!(pieces[index].home, Home::Variable(_, own) if own == ty))
        };
        let is_rigid = |piece: &Piece| matches!(piece.home, Home::Variable(_, ty) if !is_convertible(m, ty));
        let cells = &self.cells[self.starts[local as usize] as usize..];
        let has_one_type = |piece: &Piece| {
            let own = &cells[piece.offset as usize..][..piece.size as usize];
            !own[0].mixed && own[1..].iter().all(|cell| cell.widest.is_none() && !cell.edge)
        };
        !matches!(pieces, [Piece { home: Home::Memory(..), .. }])
            && accesses.iter().take_while(|access| access.0.local == local).all(is_piece)
            && pieces.iter().filter(|piece| is_rigid(piece)).all(has_one_type)
    }

    fn allocate_memory(&mut self, m: &Module, f: &mut Function, alloca: Inst, start: usize) {
        let Op::Alloca(align) = f[alloca].op else { unreachable!("a local is an alloca") };
        for piece in self.pieces[start..].iter_mut().filter(|piece| matches!(piece.home, Home::Memory(..))) {
            let (ty, align) = (m.types.array(Type::I8, piece.size.into()), align.at_offset(piece.offset.into()));
            piece.home = Home::Memory(Builder::before(m, f, alloca).static_alloca(ty, align), align);
        }
    }
}
