//! A module as it is loaded: an object for each global, and the value of each constant.

use landfall_ir::eval::{Datum, Operation, Pointer};
use landfall_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::memory::bytes::{self, Byte};
use crate::memory::{Kind, Memory};
use crate::stop::{Result, unsupported};
use crate::{address, library};

/// A function's body, with what is worked out once for all its calls.
pub struct Body<'a> {
    pub f: &'a Function,
    /// The allocas that are dead until an `llvm.lifetime.start`.
    pub dormant: FxHashSet<Value>,
    /// A `cleanupret` of each `cleanuppad` that has one.
    pub cleanup_ends: FxHashMap<Inst, Inst>,
    /// How many calls of it have not ended.
    pub running: u32,
}

pub struct Image<'a> {
    pub m: &'a Module,
    pub bodies: FxHashMap<Global, Body<'a>>,
    constants: FxHashMap<Value, Datum>,
    /// How many aliases are being followed, one through another.
    alias_depth: u32,
}

impl<'a> Image<'a> {
    pub fn load(program: &'a Program, memory: &mut Memory) -> Result<Image<'a>> {
        let m = &program.module;
        let body = |f: &'a Function| {
            let starts = f.all_insts().filter(|&inst| f[inst].op == Op::Intrinsic(Intrinsic::LifetimeStart));
            let ends = f.blocks().iter().map(|&block| f.terminator(block)).filter(|&end| f[end].op == Op::CleanupRet);
            let cleanup_ends = ends.filter_map(|end| Some((f.arg(end, 0).inst()?, end))).collect();
            (f.id, Body { f, dormant: starts.map(|inst| f.arg(inst, 0)).collect(), cleanup_ends, running: 0 })
        };
        let bodies = program.functions.iter().filter(|f| m[f.id].is_defined()).map(body).collect();
        let mut image = Image { m, bodies, constants: FxHashMap::default(), alias_depth: 0 };
        for (global, data) in m.globals() {
            memory.now = data.place;
            let pointer = match &data.kind {
                _ if data.linkage == Linkage::ExternWeak => Pointer::NULL,
                GlobalKind::Function(_) => {
                    memory.allocate(Kind::Function(global), 0, data.align.unwrap_or(FUNCTION))?
                }
                GlobalKind::Variable(variable) if variable.initializer.is_some() => {
                    let kind = if variable.constant { Kind::Constant } else { Kind::Variable };
                    let align = data.align.unwrap_or(m.types.preferred_align(variable.ty));
                    memory.allocate(kind, m.types.size(variable.ty), align)?
                }
                GlobalKind::Variable(_) => library::external_variable(memory, global)?,
                _ => continue,
            };
            image.constants.insert(global.into(), Datum::Pointer(pointer));
        }
        for (global, data) in m.globals() {
            if let Some(initializer) = data.variable().and_then(|variable| variable.initializer) {
                memory.now = data.place;
                let pointer = image.address(memory, global.into())?;
                image.initialize(memory, pointer, initializer)?;
            }
        }
        Ok(image)
    }

    fn initialize(&mut self, memory: &mut Memory, pointer: Pointer, initializer: Value) -> Result<()> {
        let mut contents = vec![Byte::known(0); self.m.types.size(self.m.constant_type(initializer)) as usize];
        self.lay_out(memory, initializer, &mut contents)?;
        if let Some(object) = memory.object_mut(pointer) {
            object.bytes = contents;
        }
        Ok(())
    }

    fn lay_out(&mut self, memory: &mut Memory, value: Value, out: &mut [Byte]) -> Result<()> {
        let (m, ty) = (self.m, self.m.constant_type(value));
        let out = &mut out[..m.types.store_size(ty) as usize];
        match m.constant_kind(value) {
            Some(ConstantKind::Zero) => {}
            // Front ends write `undef` for the padding of unions, which C programs may read as zero.
            Some(ConstantKind::Undef) => {}
            Some(ConstantKind::Poison) => out.fill(Byte::Poison(memory.now)),
            Some(ConstantKind::Bytes(text)) => out.iter_mut().zip(text).for_each(|(to, &from)| *to = Byte::known(from)),
            Some(ConstantKind::Aggregate(members)) if ty.is_aggregate() => {
                for (&member, index) in members.iter().zip(0..) {
                    self.lay_out(memory, member, &mut out[m.types.member_offset(ty, index) as usize..])?;
                }
            }
            _ => bytes::encode(&m.types, ty, &self.constant(memory, value)?, out),
        }
        Ok(())
    }

    /// The value of a constant pointer.
    pub fn address(&mut self, memory: &mut Memory, value: Value) -> Result<Pointer> {
        crate::stop::require_pointer(&self.constant(memory, value)?, "a constant address")
    }

    #[inline]
    pub fn constant(&mut self, memory: &mut Memory, value: Value) -> Result<Datum> {
        if let Some(word) = self.m.as_int(value) {
            return Ok(Datum::Int(word));
        }
        if let Some(datum) = self.constants.get(&value) {
            return Ok(datum.clone());
        }
        check_type(&self.m.types, self.m.constant_type(value))?;
        let datum = Datum::of_constant(self.m, value, &mut |part| {
            if part == value { self.link(memory, value) } else { self.constant(memory, part) }
        })?;
        self.constants.insert(value, datum.clone());
        Ok(datum)
    }

    /// A constant that is not plain data.
    fn link(&mut self, memory: &mut Memory, value: Value) -> Result<Datum> {
        let m = self.m;
        if let Some(global) = value.global() {
            let (&GlobalKind::Alias { target, .. }, ..64) = (&m[global].kind, self.alias_depth) else {
                return Err(unsupported!("ifuncs, or a chain of more than 64 aliases"));
            };
            self.alias_depth += 1;
            let datum = self.constant(memory, target);
            self.alias_depth -= 1;
            return datum;
        }
        let pointer = match m.constant_kind(value) {
            Some(ConstantKind::Expression(expression)) => {
                let operands = expression.operands.iter().map(|&operand| (operand, m.constant_type(operand)));
                let data = operands.clone().map(|(part, _)| self.constant(memory, part)).collect::<Result<Vec<_>>>()?;
                let header = InstData::new(expression.op, m.constant_type(value)).with_flags(expression.flags);
                let operation = Operation::new(&header, operands.clone().map(|(_, ty)| ty));
                return address::evaluate(memory, &operation, expression.source, operands, &data);
            }
            Some(&(ConstantKind::DsoLocalEquivalent(global) | ConstantKind::NoCfi(global))) => {
                self.address(memory, global.into())?
            }
            Some(&ConstantKind::BlockAddress { function, label }) => {
                memory.allocate(Kind::Label(function, label), 0, Align::ONE)?
            }
            Some(&ConstantKind::Symbol(name)) => match m.find_global(name) {
                Some(global) => self.address(memory, global.into())?,
                None => memory.allocate(Kind::Symbol(name), 0, FUNCTION)?,
            },
            Some(&ConstantKind::AddressOf(contents)) => {
                let ty = m.constant_type(contents);
                let pointer = memory.allocate(Kind::Constant, m.types.size(ty), m.types.preferred_align(ty))?;
                self.initialize(memory, pointer, contents)?;
                pointer
            }
            _ => return Ok(Datum::Undef),
        };
        Ok(Datum::Pointer(pointer))
    }
}

/// C++ tells a virtual member function from another by the lowest bit of its address.
const FUNCTION: Align = Align::new(2).unwrap();

/// Refuses a type whose values a [`Datum`] cannot hold.
#[inline]
pub fn check_type(types: &Types, ty: Type) -> Result<()> {
    const MOST: u64 = 1 << 20;
    if ty.is_aggregate() && types.store_size(ty).max(types.member_count(ty)) > MOST {
        return Err(unsupported!("an aggregate value of more than {MOST} bytes or members"));
    }
    Ok(())
}
