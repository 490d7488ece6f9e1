//! The instructions that an allocator adds: moves between registers, slots and constants, singly or all at once.

use crate::mir::*;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Location {
    Reg(Reg),
    /// A slot, and the class whose bytes it holds.
    Slot(Slot, Class),
    /// Whatever the instruction at this index of the function computes. It is never a destination.
    Constant(u32),
}

impl Location {
    fn overlaps(self, other: Location) -> bool {
        match (self, other) {
            (Location::Slot(a, _), Location::Slot(b, _)) => a == b,
            _ => self == other,
        }
    }

    fn register(self) -> RegSet {
        if let Location::Reg(reg) = self { RegSet::single(reg) } else { RegSet::EMPTY }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub from: Location,
    pub to: Location,
    /// What a move between registers must carry.
    pub class: Class,
}

/// Collects the allocated instructions.
#[derive(Default)]
pub(super) struct Output {
    pub insts: Vec<Inst>,
    /// The tag that added instructions get.
    pub tag: u32,
    /// The moves that [`Output::flush`] will make as if all at once.
    pub pending: Vec<Move>,
    /// Room to break a cycle, and to borrow a register, when none is free.
    emergency: [Option<Slot>; 2],
}

impl Output {
    pub fn reset(&mut self) {
        self.insts.clear();
        self.emergency = [None; 2];
    }

    #[inline]
    fn add(&mut self, inst: Inst) {
        self.insts.push(Inst { marks: inst.marks | Marks::ADDED, tag: self.tag, ..inst });
    }

    #[inline]
    pub fn move_to_register(&mut self, function: &Function, from: Location, to: Reg, class: Class) {
        match from {
            Location::Reg(from) if from == to => {}
            Location::Reg(from) => self.add(Inst { size: class.size(), ..Inst::copy(to, from) }),
            Location::Slot(slot, class) => self.add(Inst::load(class, to, slot)),
            Location::Constant(index) => self.add(Inst { dst: to, ..function.insts[index as usize] }),
        }
    }

    #[inline]
    pub fn store(&mut self, from: Reg, slot: Slot, class: Class) {
        self.add(Inst::store(class, slot, from));
    }

    /// Makes the pending moves. It may overwrite any of `unused` that is neither a source nor a destination.
    pub fn flush(&mut self, function: &mut Function, unused: RegSet) {
        if self.pending.is_empty() {
            return;
        }
        let mut moves = std::mem::take(&mut self.pending);
        let mut free = moves.iter().fold(unused, |free, step| free - step.from.register() - step.to.register());
        moves.retain(|step| step.from != step.to);
        if moves.len() > Self::QUADRATIC_LIMIT {
            self.stage_slots(function, &mut moves, free);
        }
        let mut temporary = RegSet::EMPTY;
        while !moves.is_empty() {
            let is_ready = |index: &usize| {
                moves.iter().enumerate().all(|(other, step)| other == *index || !step.from.overlaps(moves[*index].to))
            };
            if let Some(index) = (0..moves.len()).find(is_ready) {
                self.single(function, moves.remove(index), free);
                continue;
            }
            // Only cycles are left. Copy one source aside; the last cycle's copy has been consumed by now.
            free |= temporary;
            let Move { from, class, .. } = moves[0];
            let class = if let Location::Slot(_, class) = from { class } else { class };
            let aside = match (free & class.bank()).first() {
                Some(reg) => Location::Reg(reg),
                None => Location::Slot(self.emergency_slot(function, 0), class),
            };
            temporary = aside.register();
            free -= temporary;
            self.single(function, Move { from, to: aside, class }, free);
            moves[0].from = aside;
        }
        for step in std::mem::take(&mut self.pending) {
            self.single(function, step, free);
        }
        self.pending = moves;
    }

    /// Beyond this many moves, finding an order would cost too much.
    const QUADRATIC_LIMIT: usize = 48;

    /// Makes the moves into slots without ordering them: directly where nothing reads the slot, and otherwise into a
    /// new slot, leaving the second half pending.
    fn stage_slots(&mut self, function: &mut Function, moves: &mut Vec<Move>, free: RegSet) {
        let slot_of = |location| if let Location::Slot(slot, _) = location { Some(slot) } else { None };
        let mut sources: Vec<Slot> = moves.iter().filter_map(|step| slot_of(step.from)).collect();
        sources.sort_unstable();
        moves.retain(|&step| {
            let Location::Slot(slot, class) = step.to else { return true };
            let mut to = step.to;
            if sources.binary_search(&slot).is_ok() {
                to = Location::Slot(function.new_spill_slot(class), class);
                self.pending.push(Move { from: to, ..step });
            }
            self.single(function, Move { to, ..step }, free);
            false
        });
    }

    fn single(&mut self, function: &mut Function, Move { from, to, class }: Move, free: RegSet) {
        let (slot, class) = match to {
            Location::Reg(to) => return self.move_to_register(function, from, to, class),
            Location::Slot(slot, class) => (slot, class),
            Location::Constant(_) => unreachable!("a constant is not a destination"),
        };
        match from {
            Location::Reg(from) => return self.store(from, slot, class),
            Location::Constant(index) => {
                if let Some(value) = function.insts[index as usize].immediate_at(class.size()) {
                    return self.add(Inst::memory(Op::Mov, class.size(), Address::slot(slot), value));
                }
            }
            Location::Slot(..) => {}
        }
        if let Some(reg) = (free & class.bank()).first() {
            self.move_to_register(function, from, reg, class);
            return self.store(reg, slot, class);
        }
        let (reg, whole) =
            if class.is_xmm() { (Reg::xmm(0), Class::Xmm128) } else { (Reg::RAX, function.mode().word_class()) };
        let saved = self.emergency_slot(function, 1);
        self.store(reg, saved, whole);
        self.move_to_register(function, from, reg, class);
        self.store(reg, slot, class);
        self.move_to_register(function, Location::Slot(saved, whole), reg, whole);
    }

    fn emergency_slot(&mut self, function: &mut Function, which: usize) -> Slot {
        *self.emergency[which].get_or_insert_with(|| function.new_spill_slot(Class::Xmm128))
    }

    /// Makes what has been output since `start`, if anything, a new block on an edge from one with this terminator.
    pub fn end_edge(&mut self, function: &mut Function, edge: usize, start: usize, terminator: Op) {
        if self.insts.len() > start {
            self.add(Inst::new(Op::Jump, Size::B32));
            function.split_edge(edge, Span::new(start, self.insts.len()), terminator == Op::JumpIndirect);
        }
    }
}
