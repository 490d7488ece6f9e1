//! What the readers of text and of bitcode share. An error with no place is a rule, for the reader to locate.

use crate::*;

/// The deepest that the input may nest types, constants or metadata in one another.
pub const MAX_NESTING: u32 = 1000;

#[derive(Clone, Copy, Default, Debug)]
pub struct ReadOptions {
    /// Keep the names of values and blocks, to print them.
    pub keep_names: bool,
    /// The target of a module that names none. One that names another is an error.
    pub target: Option<Target>,
}

/// What a call of a declared function is read as.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Ordinary,
    Intrinsic(Intrinsic),
    /// A debug record, as it was written up to LLVM 18. One that has no kind today is dropped.
    Debug(Option<RecordKind>),
}

impl Role {
    pub fn of(name: &[u8]) -> Role {
        match name.strip_prefix(b"llvm.") {
            None => Role::Ordinary,
            Some(b"dbg.value") => Role::Debug(Some(RecordKind::Value)),
            Some(b"dbg.declare") => Role::Debug(Some(RecordKind::Declare)),
            Some(b"dbg.assign") => Role::Debug(Some(RecordKind::Assign)),
            Some(b"dbg.label") => Role::Debug(Some(RecordKind::Label)),
            Some(b"dbg.addr") => Role::Debug(None),
            Some(_) => Intrinsic::from_name(&upgrade::intrinsic_name(name)).map_or(Role::Ordinary, Role::Intrinsic),
        }
    }
}

impl RecordKind {
    /// The last is the location.
    pub const fn operand_count(self) -> usize {
        match self {
            RecordKind::Label => 2,
            RecordKind::Assign => 7,
            _ => 4,
        }
    }
}

impl Type {
    /// Whether an instruction, an operand or a member can have this type.
    #[inline]
    pub fn is_value(self) -> bool {
        self.is_scalar()
            || !matches!(self.kind(), TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Function)
    }

    pub fn checked_vector(element: Type, lanes: u32, scalable: bool) -> std::result::Result<Type, String> {
        Type::try_vector(element, lanes, scalable).ok_or_else(|| match element.is_scalar() {
            false => "a vector must hold integers, floating-point numbers or pointers".into(),
            true if (1..=Type::MAX_LANES).contains(&lanes) => "this element is beyond the limit for a vector".into(),
            true => format!("a vector has from 1 to {} lanes", Type::MAX_LANES),
        })
    }

    /// The type of a `getelementptr` that has this type so far, and then takes an index of type `index`.
    #[inline]
    pub fn indexed_by(self, index: Type) -> std::result::Result<Type, String> {
        if index.is_vector() && !self.is_vector() {
            Type::checked_vector(self, index.lanes(), index.is_scalable())
        } else {
            Ok(self)
        }
    }
}

impl Types {
    /// What an index of `extractvalue` or `insertvalue` selects.
    pub fn aggregate_member(&self, aggregate: Type, index: u32) -> Option<Type> {
        let index = u64::from(index);
        self.member(aggregate, index).filter(|_| aggregate.is_aggregate() && index < self.member_count(aggregate))
    }
}

impl Module {
    /// An empty module with the triple and the data layout that a source states. `wanted` stands in for a missing
    /// triple.
    pub fn for_source(
        triple: Option<(String, Place)>,
        layout: Option<(String, Place)>,
        wanted: Option<Target>,
    ) -> Result<Module> {
        let [triple, layout] = [triple, layout].map(|stated| stated.filter(|stated| !stated.0.is_empty()));
        let target = match &triple {
            None => wanted.unwrap_or(Target::DEFAULT),
            Some((text, place)) => match (Target::from_triple(text), wanted) {
                (None, _) => fail!(
                    *place,
                    "the target {text:?} is not supported: only x86_64 and i686 are, for `linux-gnu` and `windows-msvc`"
                ),
                (Some(stated), Some(wanted)) if stated != wanted => {
                    fail!(*place, "the module is for {text:?}, so it cannot be compiled for {:?}", wanted.triple())
                }
                (Some(stated), _) => stated,
            },
        };
        // A layout that only names the address spaces of references adds them to the target's.
        let is_partial = |text: &str| text.starts_with("ni:") && !text.contains('-');
        let layout = layout.map(|(text, place)| match is_partial(&text) {
            true => (format!("{}-{text}", target.data_layout()), place),
            false => (text, place),
        });
        let mut m = match &layout {
            None => Module::new(target),
            Some((text, place)) => {
                let parsed = DataLayout::parse(text).map_err(|rule| Diagnostic::new(*place, rule))?;
                let bits = parsed.pointer(0).bits;
                if bits != target.word_bits() {
                    fail!(*place, "this data layout has {bits}-bit pointers, which do not fit {:?}", target.triple());
                }
                Module::with_layout(target, parsed)
            }
        };
        m.triple = triple.map(|stated| stated.0).or(wanted.map(|wanted| wanted.triple().into()));
        m.data_layout = layout.map(|stated| stated.0);
        Ok(m)
    }

    /// Interns a set whose pairs may be in any order. Of two with the same key, the later counts.
    pub fn sorted_attrs(&self, mut set: AttrSet) -> Attrs {
        for pairs in [&mut set.others, &mut set.strings] {
            pairs.reverse();
            pairs.sort_by_key(|pair| &self[pair.0]);
            pairs.dedup_by_key(|pair| pair.0);
        }
        self.attrs(&set)
    }

    /// A constant expression and its type, for the verifier to check. `stated` is the type that a cast gives, or the
    /// one that a `getelementptr` indexes.
    pub fn expression(
        &self,
        op: Op,
        flags: Flags,
        stated: Type,
        in_range: Option<(i64, i64)>,
        operands: &[(Type, Value)],
    ) -> std::result::Result<(Type, Value), String> {
        let ty = match (op, operands) {
            // Typed pointers needed these two everywhere.
            (Op::Bitcast, &[same]) if same.0 == stated => return Ok(same),
            (Op::Gep, [base, indices @ ..]) => {
                let ty = indices.iter().try_fold(base.0, |ty, index| ty.indexed_by(index.0))?;
                let is_base = ty == base.0 && ty.is_pointer() && in_range.is_none();
                if is_base && indices.iter().all(|index| index.0.is_int() && self.is_zero(index.1)) {
                    return Ok(*base);
                }
                ty
            }
            (_, [_]) if op.is_cast() => stated,
            (Op::ICmp(_) | Op::FCmp(_), [a, _]) => a.0.with_scalar(Type::I1),
            (Op::ExtractElement, [vector, _]) => vector.0.scalar(),
            (Op::ShuffleVector, [a, _, mask]) if a.0.is_vector() => mask.0.with_scalar(a.0.scalar()),
            (Op::FNeg, [first]) | (Op::InsertElement, [first, _, _]) | (Op::Select, [_, first, _]) => first.0,
            (_, [a, _]) if op.is_int_binary() || op.is_float_binary() => a.0,
            _ => return Err(format!("these are not the operands of `{}`", op.mnemonic())),
        };
        let source = if op == Op::Gep { stated } else { Type::VOID };
        let operands = operands.iter().map(|operand| operand.1).collect();
        let expression = Expression { op, flags, source, in_range, operands };
        Ok((ty, self.constant(ty, ConstantKind::Expression(Box::new(expression)))))
    }
}

/// Builds things that may refer to later ones, without recursion.
///
/// `build` either builds the thing at an index, or lists the things that it needs first, each with the place of the
/// reference. It is then called once more, after those. `what` names a thing, for the error about a cycle.
pub fn in_dependency_order(
    count: usize,
    what: &str,
    mut build: impl FnMut(usize, &mut Vec<(usize, Place)>) -> Result<()>,
) -> Result<()> {
    let (mut begun, mut built) = (vec![false; count], vec![false; count]);
    let (mut stack, mut missing) = ((0..count).rev().collect::<Vec<_>>(), Vec::new());
    while let Some(index) = stack.pop() {
        if built[index] {
            continue;
        }
        begun[index] = true;
        build(index, &mut missing)?;
        if let Some(&(_, place)) = missing.iter().find(|needed| begun[needed.0]) {
            fail!(place, "this {what} contains itself");
        }
        built[index] = missing.is_empty();
        stack.extend((!built[index]).then_some(index));
        stack.extend(missing.drain(..).map(|needed| needed.0));
    }
    Ok(())
}
