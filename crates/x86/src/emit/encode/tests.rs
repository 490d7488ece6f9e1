//! Every operation in every form, size and mode is decoded by iced-x86 and compared with what was meant.

use iced_x86::{Decoder, DecoderOptions, Instruction, OpKind, Register};

use super::*;

/// An operand as both sides can describe it.
#[derive(PartialEq, Debug, Clone, Copy)]
enum Seen {
    Reg(Reg),
    Memory { base: Reg, index: Reg, scale: u32, displacement: i32 },
    Imm(i64),
}

fn register(register: Register) -> Reg {
    assert!(!matches!(register, Register::AH | Register::CH | Register::DH | Register::BH));
    match register {
        Register::None => Reg::NONE,
        _ if register.is_xmm() => Reg::xmm(register.number() as u32),
        _ => Reg(register.full_register().number() as u32),
    }
}

fn decoded_operands(decoded: &Instruction, imm_bits: u32) -> Vec<Seen> {
    let operand = |position| match decoded.op_kind(position) {
        OpKind::Register => Seen::Reg(register(decoded.op_register(position))),
        OpKind::Memory => Seen::Memory {
            base: register(decoded.memory_base()),
            index: register(decoded.memory_index()),
            scale: decoded.memory_index_scale(),
            displacement: decoded.memory_displacement32() as i32,
        },
        _ => Seen::Imm((decoded.immediate(position) as i64) << (64 - imm_bits) >> (64 - imm_bits)),
    };
    (0..decoded.op_count()).map(operand).collect()
}

fn intended_operands(inst: &Inst) -> Vec<Seen> {
    let Address { base, index, shift, displacement, .. } = inst.address();
    let memory = Seen::Memory { base, index, scale: 1 << shift, displacement };
    let first = if inst.dst.is_some() { inst.dst } else { inst.uses[0] };
    let imm = Seen::Imm(inst.imm.into());
    let mut operands = match inst.form {
        _ if matches!(inst.op, Op::Xchg | Op::Xadd) => vec![memory, Seen::Reg(first)],
        _ if matches!(inst.op, Op::Zero | Op::Ones | Op::CarryMask) => vec![Seen::Reg(first); 2],
        Form::Reg if inst.op == Op::Test => vec![Seen::Reg(inst.uses[1]), Seen::Reg(first)],
        Form::Mem if inst.op == Op::Test => vec![memory, Seen::Reg(first)],
        Form::Reg => vec![Seen::Reg(first), Seen::Reg(inst.uses[1])],
        Form::Imm => vec![Seen::Reg(first), imm],
        Form::Mem => vec![Seen::Reg(first), memory],
        Form::MemReg => vec![memory, Seen::Reg(first)],
        Form::MemImm if matches!(inst.op.info().shape, Shape::Modify | Shape::Define) => vec![memory],
        Form::MemImm => vec![memory, imm],
    };
    operands.retain(|&operand| operand != Seen::Reg(Reg::NONE));
    operands.extend((inst.op.has(Traits::IMM8) || inst.op == Op::ImulImm).then_some(imm));
    operands.extend(matches!(inst.op, Op::ShldCl | Op::ShrdCl).then_some(Seen::Reg(Reg::RCX)));
    operands
}

fn mnemonic(op: Op, size: Size) -> String {
    let by_size = |names: [&'static str; 4]| names[size as usize];
    let name = format!("{op:?}").to_lowercase();
    let name = match op {
        Op::Movsx32 => "movsxd",
        Op::MovWide => "mov",
        Op::Cmov => "cmovl",
        Op::Set => "setl",
        Op::ImulImm | Op::ImulWide => "imul",
        Op::MulWide => "mul",
        Op::CarryMask => "sbb",
        Op::SignToDx => by_size(["", "cwd", "cdq", "cqo"]),
        Op::ShldCl | Op::ShrdCl => &name[..4],
        Op::CmpxchgPair => by_size(["", "", "cmpxchg8b", "cmpxchg16b"]),
        Op::RepMovs => by_size(["movsb", "movsw", "movsd", "movsq"]),
        Op::RepStos => by_size(["stosb", "stosw", "stosd", "stosq"]),
        Op::Fdup => "fld",
        Op::Fpop => "fstp",
        Op::MergeSs => "movss",
        Op::MergeSd => "movsd",
        Op::MovToXmm | Op::MovFromXmm => by_size(["", "", "movd", "movq"]),
        Op::Zero => "xorps",
        Op::Ones => "pcmpeqd",
        Op::Fld1 => &name,
        _ if name.starts_with('f') || matches!(op.info().encoding, Encoding::Extend(..)) => {
            name.trim_end_matches(|c: char| c.is_ascii_digit())
        }
        _ => &name,
    };
    name.to_string()
}

fn sizes(op: Op, mode: Mode) -> impl Iterator<Item = Size> {
    let range = match (op, op.info().encoding) {
        (Op::Set, _) => Size::B8..=Size::B8,
        (Op::Push | Op::Pop, _) => mode.word()..=mode.word(),
        (Op::Movsx32, _) => Size::B64..=Size::B64,
        (Op::Pinsrw | Op::Pextrw | Op::Movmskps | Op::Movmskpd | Op::Pmovmskb, _) => Size::B32..=Size::B32,
        (Op::Lea | Op::Movnti | Op::Bswap | Op::CmpxchgPair | Op::MovFromXmm, _) => Size::B32..=Size::B64,
        (_, Encoding::Extend(..) | Encoding::FromGpr(..) | Encoding::ToGpr(..)) => Size::B32..=Size::B64,
        (Op::Cmov | Op::ImulImm | Op::SignToDx, _) => Size::B16..=Size::B64,
        (_, Encoding::Integer(..) | Encoding::DoubleShift(_) | Encoding::BitTest(..)) => Size::B16..=Size::B64,
        _ => Size::B8..=Size::B64,
    };
    [Size::B8, Size::B16, Size::B32, Size::B64]
        .into_iter()
        .filter(move |size| range.contains(size) && *size <= mode.word())
}

fn forms(op: Op) -> Vec<Form> {
    let only_memory = matches!(op, Op::Lea | Op::Xchg | Op::Xadd | Op::CmpxchgPair | Op::Movhps | Op::Movlps)
        || matches!(op.info().encoding, Encoding::Memory(..));
    let no_register = only_memory || matches!(op, Op::Movnti | Op::Movntps | Op::Cmpxchg | Op::Pslldq | Op::Psrldq);
    let candidates = [
        (Form::Reg, !no_register),
        (Form::Imm, op.has(Traits::IMM)),
        (Form::Mem, op.has(Traits::MEM) || only_memory),
        (Form::MemReg, op.has(Traits::STORE)),
        (Form::MemImm, op.has(Traits::STORE_IMM)),
    ];
    candidates.into_iter().filter_map(|(form, exists)| exists.then_some(form)).collect()
}

/// The instruction with the `variant`th choice of registers, address and immediate.
fn instance(mode: Mode, op: Op, size: Size, form: Form, variant: u32) -> Inst {
    let info = op.info();
    let (first_is_xmm, second_is_xmm) = match info.encoding {
        Encoding::Sse(..) | Encoding::SseMove(..) | Encoding::SseShift(..) | Encoding::SseIdiom(..) => (true, true),
        Encoding::FromGpr(..) => (true, false),
        Encoding::ToGpr(..) => (false, true),
        _ => (false, op == Op::MovFromXmm),
    };
    let count = if mode == Mode::X64 { 16 } else { 8 };
    let has_bytes = size == Size::B8 || matches!(info.encoding, Encoding::Extend(_, 1));
    let pick =
        |number: u32, xmm| Reg(number % if mode == Mode::I686 && has_bytes { 4 } else { count } + 16 * u32::from(xmm));
    let a = pick(variant, first_is_xmm);
    let b = if matches!(info.encoding, Encoding::Shift(_)) { Reg::RCX } else { pick(variant / 16, second_is_xmm) };
    let optional = |number: u32| if number % (count + 1) == count { Reg::NONE } else { Reg(number % (count + 1)) };
    let mut address = Address::base(optional(variant)).offset([0, 8, -128, 128, -70_000][variant as usize % 5]);
    if !matches!(optional(variant / 15), Reg::RSP | Reg::NONE) {
        address = address.indexed(optional(variant / 15), (variant % 4) as u8);
    }
    let wide =
        matches!(info.encoding, Encoding::Arithmetic(_)) || matches!(op, Op::Mov | Op::Test | Op::ImulImm | Op::Push);
    let choices = if wide { [1, -128, 127, 128, -30_000, 0x1234_5678] } else { [1, 2, 7, 15, 31, 3] };
    let unused = 32 - size.bits().min(32);
    let imm = choices[variant as usize % 6] << unused >> unused;
    let source = match form {
        Form::MemReg => return Inst::memory(op, size, address, a),
        Form::MemImm => return Inst::memory(op, size, address, imm).with_cond(Cond::Less),
        Form::Reg => Operand::Reg(b),
        Form::Imm => Operand::Imm(imm),
        Form::Mem => Operand::Mem(address),
    };
    let inst = match info.shape {
        Shape::Bare => Inst::new(op, size),
        Shape::Define => Inst::define(op, size, a),
        Shape::Unary => Inst::unary(op, size, a, source),
        Shape::Modify => Inst::unary(op, size, a, a),
        Shape::Binary => Inst::binary(op, size, a, a, source),
        Shape::Compare => Inst::compare(op, size, a, source),
        Shape::Consume => Inst::consume(op, size, source),
    };
    inst.with_imm(imm).with_cond(Cond::Less)
}

fn decode(mode: Mode, inst: &Inst) -> Instruction {
    let mut out = Assembler::default();
    out.reset(mode, 0);
    encode(&mut out, inst);
    let bytes = out.finish(0);
    if is_load_or_store(inst) && inst.anchor == Anchor::None && inst.uses[1].is_some() {
        out.reset(mode, 0);
        load_or_store(&mut out, inst, inst.uses[1], inst.displacement);
        assert_eq!(out.finish(0), bytes, "{inst:?} in {mode:?}");
    }
    let decoded = Decoder::new(mode.word().bits(), &bytes, DecoderOptions::NONE).decode();
    assert_eq!(decoded.len(), bytes.len(), "{inst:?} in {mode:?}: {bytes:02x?}");
    decoded
}

fn check(mode: Mode, inst: &Inst) {
    let (decoded, info) = (decode(mode, inst), inst.op.info());
    let context = format!("{inst:?} in {mode:?} decodes as {decoded}");
    if inst.op == Op::Lea && is_unsigned_constant(mode, inst) {
        return assert_eq!(decoded.immediate32() as i32, inst.displacement, "{context}");
    }
    assert_eq!(format!("{:?}", decoded.mnemonic()).to_lowercase(), mnemonic(inst.op, inst.size), "{context}");
    if info.shape == Shape::Bare || inst.op == Op::Maskmovdqu {
        return;
    }
    assert_eq!(decoded_operands(&decoded, inst.size.bits()), intended_operands(inst), "{context}");
    if let Some(bytes) = inst.source_bytes().filter(|_| inst.has_address()) {
        // The low unpacks fault on a misaligned operand although they read half of it.
        assert!(decoded.memory_size().size() as u32 == bytes || context.contains("unpckl"), "{context}");
    }
    if decoded.op0_register().is_gpr() {
        assert_eq!(decoded.op0_register().size() as u32, inst.size.bytes(), "{context}");
    }
}

#[test]
fn every_operation_decodes_as_itself() {
    let has_own_test = |op| matches!(op, Op::MovWide | Op::RepMovsFromDx);
    let has_code = |op: Op| op == Op::Push || !matches!(op.info().encoding, Encoding::Pseudo | Encoding::Bytes(&[]));
    for mode in [Mode::I686, Mode::X64] {
        for &op in Op::ALL.iter().filter(|&&op| has_code(op) && !has_own_test(op)) {
            for size in sizes(op, mode) {
                for form in forms(op) {
                    (0..272).for_each(|variant| check(mode, &instance(mode, op, size, form, variant)));
                }
            }
        }
    }
}

#[test]
fn prefixes_and_wide_immediates() {
    let address = Address::base(Reg::R13).in_segment(Segment::Fs);
    let cases = [
        (Inst::constant(Size::B64, Reg::R9, 0x1122_3344_8566_7788), "mov r9,1122334485667788h"),
        (Inst::constant(Size::B64, Reg::R9, 0x8000_0000), "mov r9d,80000000h"),
        (Inst::memory(Op::Add, Size::B16, address, Reg::RSI).locked(), "lock add fs:[r13],si"),
        (Inst::copy(Reg::xmm(9), Reg::xmm(1)), "movaps xmm9,xmm1"),
        (Inst::consume(Op::Call, Size::B64, Reg::R11), "call r11"),
    ];
    for (inst, text) in cases {
        assert_eq!(decode(Mode::X64, &inst).to_string(), text);
    }
}

#[test]
fn a_relative_addend_allows_for_the_immediate() {
    let mut out = Assembler::default();
    let address = Address::symbol(Symbol(7), RelocKind::Relative).offset(20);
    encode(&mut out, &Inst::memory(Op::Mov, Size::B32, address, 1));
    assert_eq!(
        out.relocations,
        [crate::Relocation { offset: 2, kind: RelocKind::Relative, symbol: Symbol(7), addend: 12 }]
    );
}
