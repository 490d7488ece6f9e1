//! Parameters, calls and returns, made flat in the way that LLVM's x86 conventions expect.

use landfall_ir::*;
use smallvec::SmallVec;

use super::legal::Form;
use super::rewriter::{Operation, Rewriter, TypeList, Values};
use super::{assembly, named, vector};

/// Whether a value goes into a function or comes out of it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Argument,
    Result,
}

/// One legal value that crosses a call.
struct Piece {
    ty: Type,
    /// On the low word of an integer that the convention keeps together: that integer's size.
    group: Option<Align>,
}

type Pieces = SmallVec<[Piece; 4]>;

pub fn fits_return_registers(m: &Module, types: &[Type]) -> bool {
    let count = |test: &dyn Fn(Type) -> bool| types.iter().filter(|&&ty| test(ty)).count();
    let general = count(&|ty| ty.is_int() || ty.is_pointer());
    let (extended, vectors) = (count(&|ty| ty == Type::X86_FP80), count(&Type::is_vector));
    let floats = types.len() - general - extended - vectors;
    let floats_fit = match m.target.arch {
        Arch::X86_64 => floats <= 2 && extended <= 2 && floats + vectors <= 4,
        Arch::I686 => floats + extended <= 2 && vectors <= 4 && !types.contains(&Type::FP128),
    };
    general <= 3 && floats_fit
}

/// A `half` travels in the low bits of an XMM register, or of a word on the stack.
fn half_carrier(direction: Direction) -> Type {
    if direction == Direction::Argument { Type::FLOAT } else { Type::vector(Type::I16, 8) }
}

fn add_pieces(r: &Rewriter, ty: Type, direction: Direction, pieces: &mut Pieces) {
    match r.rules.form(ty) {
        Form::Legal if ty == Type::VOID => {}
        Form::Legal => pieces.push(Piece { ty, group: None }),
        Form::Half => pieces.push(Piece { ty: half_carrier(direction), group: None }),
        form => {
            let first = pieces.len();
            r.part_types(ty).iter().for_each(|&part| add_pieces(r, part, direction, pieces));
            if form == Form::Split(2) || ty == Type::I128 {
                pieces[first].group = Align::new(r.m.types.store_size(ty));
            }
        }
    }
}

fn pieces(r: &Rewriter, ty: Type, direction: Direction) -> Result<Pieces> {
    r.rules.check_supported(ty, r.origin.place)?;
    let mut pieces = Pieces::new();
    add_pieces(r, ty, direction, &mut pieces);
    Ok(pieces)
}

/// With AVX, a wide vector would travel in registers that we do not use. That matters unless both sides are ours.
fn check_vector_abi(r: &Rewriter, callee: Option<Global>, ty: Type) -> Result<()> {
    let m = r.m;
    let is_private = |callee: Global| {
        let is_special =
            m.signature_of(callee).conv == CallConv::FAST || m.function_attrs(callee).has(Attr::AlwaysInline);
        m[callee].linkage.is_local() && is_special
    };
    if ty.is_vector() && m.types.bits(ty) > 128 && r.rules.has_feature("avx") && !callee.is_some_and(is_private) {
        return Err(r.unsupported("passing a vector of more than 128 bits with the feature `avx`"));
    }
    Ok(())
}

/// Appends the pieces of a value.
fn flatten(r: &mut Rewriter, value: Value, direction: Direction, signed: bool, out: &mut Values) {
    match r.rules.form(r.ty(value)) {
        Form::Legal => out.push(value),
        Form::Promoted(container) if signed => {
            let extended = r.resize_signed(value, container);
            flatten(r, extended, direction, false, out);
        }
        Form::Half => {
            let bits = r.part(value);
            let bits = r.resize_unsigned(bits, Type::I32);
            out.push(match direction {
                Direction::Argument => r.bitcast(bits, Type::FLOAT),
                Direction::Result => vector::in_low_lane(r, bits, half_carrier(direction)),
            });
        }
        _ => r.plain_parts(value).iter().for_each(|&part| flatten(r, part, direction, false, out)),
    }
}

/// Makes a value from the pieces that come next. Bits that a piece has to spare may hold anything.
fn assemble(r: &mut Rewriter, ty: Type, direction: Direction, pieces: &mut impl Iterator<Item = Value>) -> Value {
    match r.rules.form(ty) {
        Form::Legal => pieces.next().expect("a piece for each part"),
        Form::Promoted(container) => {
            let wide = assemble(r, container, direction, pieces);
            r.cast(Op::Trunc, wide, ty)
        }
        Form::Mask => {
            let wide = assemble(r, vector::plain_mask_type(ty), direction, pieces);
            r.cast(Op::Trunc, wide, ty)
        }
        Form::Half => {
            let carrier = assemble(r, half_carrier(direction), direction, pieces);
            let bits =
                if direction == Direction::Argument { r.as_integer(carrier) } else { r.extract_element(carrier, 0) };
            let bits = r.resize_unsigned(bits, Type::I16);
            r.join(ty, &[bits])
        }
        _ => {
            let parts: Values = r.part_types(ty).iter().map(|&part| assemble(r, part, direction, pieces)).collect();
            r.join(ty, &parts)
        }
    }
}

/// The flat form of a signature.
struct Flat {
    signature: SignatureData,
    params: TypeList,
    result: Type,
    /// Whether the result has become a first parameter.
    returns_in_memory: bool,
}

impl Flat {
    /// `args` are the types of all the arguments, variadic ones included.
    fn new(r: &Rewriter, callee: Option<Global>, original: &SignatureData, args: &[Type]) -> Result<Flat> {
        let m = r.m;
        let function = m.types.function_type(original.ty);
        check_vector_abi(r, callee, function.result)?;
        let results: TypeList = pieces(r, function.result, Direction::Result)?.iter().map(|piece| piece.ty).collect();
        let returns_in_memory = !fits_return_registers(m, &results);
        let result = match results[..] {
            _ if r.rules.is_legal_result(function.result) => function.result,
            [only] if !returns_in_memory => only,
            [_, _, ..] if !returns_in_memory => m.types.structure(&results),
            _ => Type::VOID,
        };

        let mut signature = SignatureData { params: Vec::new(), ..original.clone() };
        let mut params = TypeList::new();
        if returns_in_memory {
            let bits = AttrBits::EMPTY.with(Attr::SRet);
            signature.params.push(m.attrs(&AttrSet { bits, pointee: Some(function.result), ..AttrSet::default() }));
            params.push(Type::PTR);
        }
        if result != function.result {
            signature.result = Attrs::EMPTY;
        }
        let mut fixed = params.len();
        for (index, &ty) in args.iter().enumerate() {
            check_vector_abi(r, callee, ty)?;
            let attrs = original.param(index);
            for piece in pieces(r, ty, Direction::Argument)? {
                let piece_attrs = || m.attrs(&AttrSet { align: piece.group, ..m[attrs].without_facts() });
                signature.params.push(if piece.ty == ty { attrs } else { piece_attrs() });
                params.push(piece.ty);
            }
            if index < function.params.len() {
                fixed = params.len();
            }
        }
        signature.ty = m.types.function(result, &params[..fixed], function.variadic);
        Ok(Flat { signature, params, result, returns_in_memory })
    }
}

/// Gives the function flat parameters, and returns its flat signature.
pub fn flatten_parameters(r: &mut Rewriter) -> Result<Signature> {
    let m = r.m;
    let id = m[r.f.id].function().expect("a body belongs to a function").signature;
    let function = m.types.function_type(m[id].ty);
    if function.params.iter().all(|&ty| r.rules.is_legal_type(ty)) && r.rules.is_legal_result(function.result) {
        return Ok(id);
    }
    r.origin.place = m[r.f.id].place;
    let flat = Flat::new(r, Some(r.f.id), &m[id], &function.params)?;
    let retired = r.f.replace_params(&flat.params);
    r.move_before(r.f.first_after_phis(r.f.entry()));
    let mut pieces = r.f.params().map(Value::from);
    r.tables.result_address = if flat.returns_in_memory { pieces.next() } else { None };
    for param in retired {
        let value = assemble(r, r.f[param].ty, Direction::Argument, &mut pieces);
        r.finish(param, value);
    }
    Ok(m.signature(&flat.signature))
}

pub fn ret(r: &mut Rewriter, Operation { inst, data, args, .. }: &Operation) {
    let mut pieces = Values::new();
    if let Some(address) = r.tables.result_address {
        r.store(address, args[0], Align::ONE);
    } else {
        let signed = r.m[r.m.signature_of(r.f.id).result].has(Attr::SignExt);
        flatten(r, args[0], Direction::Result, signed, &mut pieces);
    }
    r.f.rewrite(*inst, *data, &pieces);
}

/// A site's signature, with what only its callee's declaration says: a flat call no longer matches that.
fn complete_signature(r: &Rewriter, call: Inst) -> SignatureData {
    let (m, site) = (r.m, r.f.call_site(r.m, call));
    let merge = |[own, declared]: [&AttrSet; 2]| {
        let (pointee, align) = (own.pointee.or(declared.pointee), own.align.or(declared.align));
        m.attrs(&AttrSet { bits: own.bits.union(declared.bits), pointee, align, ..own.clone() })
    };
    SignatureData {
        function: merge(site.function_attrs()),
        result: merge(site.result_attrs()),
        params: (0..site.arg_count()).map(|index| merge(site.param_attrs(index))).collect(),
        ..site.signature.clone()
    }
}

pub fn call(r: &mut Rewriter, operation: &Operation) -> Result<()> {
    let &Operation { inst, mut data, ty, ref args, .. } = operation;
    let m = r.m;
    if let Some(ConstantKind::InlineAsm(asm)) = m.constant_kind(r.f.callee(inst)) {
        return assembly::lower(r, operation, asm);
    }
    if r.rules.is_expanded(r.f, inst) {
        return named::call(r, operation);
    }
    let original = complete_signature(r, inst);
    let (&callee, args) = args.split_last().expect("a call has a callee");
    let (args, mut bundled) = args.split_at(original.params.len());
    let types: TypeList = args.iter().map(|&arg| r.ty(arg)).collect();
    let mut flat = Flat::new(r, r.f.call_site(m, inst).target, &original, &types)?;

    let mut operands = Values::new();
    if flat.returns_in_memory {
        let forwarded = r.tables.result_address.filter(|_| data.flags.contains(Flags::MUSTTAIL));
        operands.push(forwarded.unwrap_or_else(|| r.slot(ty).0));
        data.flags -= Flags::TAIL;
    }
    for (index, &arg) in args.iter().enumerate() {
        flatten(r, arg, Direction::Argument, m[original.param(index)].has(Attr::SignExt), &mut operands);
    }
    for (_, count) in &mut flat.signature.bundles {
        let (first, values) = (operands.len(), bundled.split_off(..*count as usize).unwrap_or_default());
        values.iter().for_each(|&value| flatten(r, value, Direction::Argument, false, &mut operands));
        *count = (operands.len() - first) as u32;
    }
    operands.push(callee);

    data = data.with_signature(m.signature(&flat.signature));
    if flat.result == ty {
        r.f.rewrite(inst, data, &operands);
        return Ok(());
    }

    data.ty = flat.result;
    let call = r.insert(data, &operands);
    if data.op.is_terminator() {
        move_to_normal_edge(r, r.f.block_of(inst));
    }
    let result = if flat.returns_in_memory {
        r.load(ty, operands[0], Align::ONE)
    } else {
        let pieces = r.parts(call.into());
        assemble(r, ty, Direction::Result, &mut pieces.into_iter())
    };
    r.finish(inst, result);
    Ok(())
}

/// Goes on in a new block, where the result of the `invoke` that ends `block` is available.
pub fn move_to_normal_edge(r: &mut Rewriter, block: Block) {
    let normal = r.f.successors(block)[0];
    let edge = r.f.split_edge(block, normal);
    r.at = Position::Before(r.f.terminator(edge));
}

pub fn resume(r: &mut Rewriter, exception: Value) -> Value {
    let pointer = r.parts(exception).first().copied().unwrap_or(Value::NULL);
    r.call_runtime("_Unwind_Resume", Type::VOID, &[pointer]);
    r.terminate(Op::Unreachable, &[], &[]);
    Value::NONE
}
