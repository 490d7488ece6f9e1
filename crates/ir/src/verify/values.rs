//! Types and constants are well formed, supported and within the limits.

use super::{Memo, operations};
use crate::*;

/// Whatever walks a type may recurse this deep.
const MAX_TYPE_DEPTH: u32 = 1000;
/// A structure or an array that is a value is split into its parts, so their number bounds the work.
const MAX_VALUE_PARTS: u64 = 1 << 20;
const PPC_FP128: Type = Type::float(FloatKind::PpcFp128);

#[derive(Clone, Copy)]
pub(super) struct Extent {
    depth: u32,
    parts: u64,
}

/// What has been accepted so far.
#[derive(Default)]
pub(super) struct Values {
    composites: Memo<Option<Extent>>,
    /// Those that are fit to be operands, and those that are fit to be parts of others.
    operands: Memo<bool>,
    constants: Memo<bool>,
    globals: Memo<bool>,
    pending: Vec<Value>,
    /// Room to sort the cases of a `switch`.
    pub cases: Vec<u32>,
}

impl Values {
    /// Checks the type of a parameter, a result or an operand.
    #[inline]
    pub fn value_type(&mut self, m: &Module, ty: Type) -> Result<()> {
        if ty.is_scalar() && ty != PPC_FP128 { Ok(()) } else { self.unusual_value_type(m, ty) }
    }

    fn unusual_value_type(&mut self, m: &Module, ty: Type) -> Result<()> {
        if matches!(ty, Type::TOKEN | Type::METADATA) {
            return Ok(());
        }
        let extent = self.measure(m, ty, 0)?;
        require!(m.types.is_sized(ty), "a value cannot have the type `{}`, which has no size", m.show(ty));
        require!(
            extent.parts <= MAX_VALUE_PARTS,
            "a value of type `{}` has more than {MAX_VALUE_PARTS} parts, which is the limit",
            m.show(ty)
        );
        Ok(())
    }

    /// Checks the type of something in memory. `role` names that thing.
    #[inline]
    pub fn memory_type(&mut self, m: &Module, ty: Type, role: &str) -> Result<()> {
        if !ty.is_scalar() || ty == PPC_FP128 {
            if self.extent(ty).is_none() {
                self.measure(m, ty, 0)?;
            }
            require!(m.types.is_sized(ty), "{role} needs a type that has a size, not `{}`", m.show(ty));
        }
        Ok(())
    }

    /// That of an aggregate that has been measured.
    #[inline]
    pub fn extent(&self, ty: Type) -> Option<Extent> {
        if ty.is_aggregate() { self.composites.get(ty.composite_index()) } else { None }
    }

    fn measure(&mut self, m: &Module, ty: Type, above: u32) -> Result<Extent> {
        let foreign = ty.is_scalable() || matches!(ty.scalar(), PPC_FP128 | Type::X86_AMX);
        require!(!foreign && ty.kind() != TypeKind::TargetExtension, "the type `{}` is not supported", m.show(ty));
        if !ty.is_aggregate() {
            return Ok(Extent { depth: 0, parts: 1 });
        }
        let known = self.extent(ty);
        let depth = above + known.map_or(1, |extent| extent.depth);
        require!(depth <= MAX_TYPE_DEPTH, "a type is nested more than {MAX_TYPE_DEPTH} deep, which is the limit");
        if let Some(extent) = known {
            return Ok(extent);
        }
        let (members, copies) = match m.types.composite(ty) {
            Some(Composite::Array { element, length }) => (std::slice::from_ref(element), *length),
            Some(Composite::Struct { fields, .. }) => (&**fields, 1),
            _ => unreachable!("an aggregate is a structure or an array"),
        };
        let mut extent = Extent { depth: 1, parts: 1 };
        for &member in members {
            let inner = self.measure(m, member, above + 1)?;
            extent.depth = extent.depth.max(inner.depth + 1);
            extent.parts = extent.parts.saturating_add(inner.parts.saturating_mul(copies));
        }
        self.composites.set(ty.composite_index(), Some(extent));
        Ok(extent)
    }

    /// Checks a constant operand, and gives its type.
    #[inline]
    pub fn operand(&mut self, m: &Module, value: Value) -> Result<Type> {
        match value.kind() {
            ValueKind::SmallInt(ty, _) => return Ok(ty),
            ValueKind::Constant(id) if self.operands.get(id.0) => {}
            ValueKind::Global(global) if self.globals.get(global.as_u32()) => {}
            _ => self.new_operand(m, value)?,
        }
        Ok(m.constant_type(value))
    }

    fn new_operand(&mut self, m: &Module, value: Value) -> Result<()> {
        self.constant(m, value)?;
        self.value_type(m, m.constant_type(value))?;
        if let ValueKind::Constant(id) = value.kind() {
            self.operands.set(id.0, true);
        }
        Ok(())
    }

    /// Like [`operand`](Self::operand), for the one place where an intrinsic or inline assembly may stand.
    #[inline]
    pub fn callee(&mut self, m: &Module, value: Value) -> Result<Type> {
        let only_called = match value.global() {
            Some(global) => m[global].function().is_some(),
            None if value == Value::NONE => false,
            None => matches!(m.constant_kind(value), Some(ConstantKind::InlineAsm(_) | ConstantKind::Symbol(_))),
        };
        if only_called { Ok(m.constant_type(value)) } else { self.operand(m, value) }
    }

    /// Checks a constant and all its parts.
    pub fn constant(&mut self, m: &Module, root: Value) -> Result<()> {
        self.pending.clear();
        self.pending.push(root);
        let result = self.drain(m);
        if result.is_err() {
            // A whole is marked before its parts are looked at.
            self.constants = Memo::default();
        }
        result
    }

    fn drain(&mut self, m: &Module) -> Result<()> {
        while let Some(value) = self.pending.pop() {
            require!(value != Value::NONE, "an operand is missing");
            match value.kind() {
                ValueKind::Inst(_) => require!(false, "a constant cannot refer to an instruction"),
                ValueKind::Global(global) if !self.globals.get(global.as_u32()) => {
                    let name = || m.display_name(m[global].name);
                    require!(!matches!(m[global].kind, GlobalKind::Removed), "`@{}` has been removed", name());
                    require!(!is_intrinsic(m, global), "the intrinsic `@{}` can only be called", name());
                    self.globals.set(global.as_u32(), true);
                }
                ValueKind::Constant(id) if !self.constants.get(id.0) => {
                    self.constants.set(id.0, true);
                    self.one_constant(m, &m[id])?;
                    m.for_each_part(value, |part| self.pending.push(part));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn one_constant(&mut self, m: &Module, constant: &Constant) -> Result<()> {
        let ty = constant.ty;
        match &constant.kind {
            ConstantKind::Aggregate(members) => {
                let fits = |(index, &member): (u64, &Value)| {
                    member.is_constant() && m.types.member(ty, index) == Some(m.constant_type(member))
                };
                let complete = members.len() as u64 == m.types.member_count(ty) && (0..).zip(members).all(fits);
                require!(complete, "the members of a constant do not match its type, `{}`", m.show(ty));
            }
            ConstantKind::Expression(expression) => {
                let Expression { op, source, ref operands, .. } = **expression;
                require!(operands.iter().all(|part| part.is_constant()), "a constant cannot refer to an instruction");
                let types: Vec<Type> = operands.iter().map(|&part| m.constant_type(part)).collect();
                types.iter().try_for_each(|&ty| self.value_type(m, ty))?;
                if op == Op::Gep {
                    self.memory_type(m, source, "`getelementptr`")?;
                    operations::check_gep(m, source, ty, operands, &types)?;
                } else {
                    operations::check_pure(m, op, ty, operands, &types)?;
                }
            }
            ConstantKind::BlockAddress { function, .. } => {
                let defined = m[*function].function().is_some_and(|header| header.defined);
                require!(defined, "`blockaddress` must name a function that has a body");
            }
            ConstantKind::InlineAsm(_) => require!(false, "inline assembly can only be called"),
            _ => {}
        }
        Ok(())
    }
}

pub(super) fn is_intrinsic(m: &Module, global: Global) -> bool {
    m[global].function().is_some() && m.is_intrinsic(global.into())
}

impl Module {
    /// A type as a message spells it. A large one is cut short.
    pub fn show(&self, ty: Type) -> String {
        self.show_to_depth(ty, 3)
    }

    fn show_to_depth(&self, ty: Type, depth: u32) -> String {
        const MOST: usize = 8;
        let show = |ty: Type| self.show_to_depth(ty, depth - 1);
        let list = |types: &[Type], open: bool| {
            let more = (open || types.len() > MOST).then(|| "...".to_string());
            types.iter().take(MOST).map(|&ty| show(ty)).chain(more).collect::<Vec<_>>().join(", ")
        };
        match (self.types.composite(ty), ty.kind()) {
            (Some(Composite::Struct { name: Some(name), .. }), _) => format!("%{}", self.display_name(*name)),
            (Some(_), _) if depth == 0 => "...".into(),
            (Some(Composite::Struct { fields, packed: true, .. }), _) => format!("<{{ {} }}>", list(fields, false)),
            (Some(Composite::Struct { fields, .. }), _) => format!("{{ {} }}", list(fields, false)),
            (Some(Composite::Array { element, length }), _) => format!("[{length} x {}]", show(*element)),
            (Some(Composite::Function(function)), _) => {
                format!("{} ({})", show(function.result), list(&function.params, function.variadic))
            }
            (Some(Composite::TargetExtension { name, .. }), _) => {
                format!("target({:?})", String::from_utf8_lossy(&self[*name]))
            }
            (_, TypeKind::Vector) => {
                let scale = if ty.is_scalable() { "vscale x " } else { "" };
                format!("<{scale}{} x {}>", ty.lanes(), self.show(ty.scalar()))
            }
            (_, TypeKind::Int(bits)) => format!("i{bits}"),
            (_, TypeKind::Float(kind)) => kind.keyword().into(),
            (_, TypeKind::Pointer(0)) => "ptr".into(),
            (_, TypeKind::Pointer(space)) => format!("ptr addrspace({space})"),
            (_, TypeKind::X86Amx) => "x86_amx".into(),
            (_, kind) => format!("{kind:?}").to_lowercase(),
        }
    }
}
