use num_bigint::BigInt;

use super::*;

fn run(op: Op, result: Type, ty: Type, operands: &[Datum]) -> Evaluated {
    let operation = Operation { op, flags: Flags::empty(), result, operands: [ty; 2] };
    evaluate(&Module::new(Target::DEFAULT).types, &operation, operands)
}

fn folded(m: &Module, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    fold(m, &InstData::new(op, ty), operands)
}

fn double(number: f64) -> Datum {
    Datum::Float(number.to_bits().into())
}

fn variable(m: &mut Module, name: &str, linkage: Linkage) -> Value {
    let variable = Variable {
        ty: Type::I64,
        constant: false,
        initializer: None,
        externally_initialized: false,
        attrs: Attrs::EMPTY,
        clauses: Vec::new(),
    };
    let data = GlobalData::new(Identifier::Named(m.name(name.as_bytes())), GlobalKind::Variable(variable));
    m.add_global(GlobalData { linkage, ..data }).into()
}

#[test]
fn words_agree_with_exact_arithmetic() {
    use Op::*;
    for bits in [1, 2, 4, 33, 64] {
        let edges =
            (0..8).flat_map(|n: u64| [n, !n, n + (1 << (bits - 1)), (1u64 << (bits - 1)).wrapping_sub(n), 60 + n]);
        let mut numbers: Vec<u64> = edges.map(|n| n & low_mask(bits)).collect();
        numbers.sort_unstable();
        numbers.dedup();
        for flags in [Flags::empty(), Flags::NUW, Flags::NSW, Flags::EXACT] {
            for &a in &numbers {
                for (op, to) in [(Trunc, bits.div_ceil(2)), (ZExt, 64), (SExt, 64)] {
                    let exact = integer::exact_cast(op, flags, bits, to, &Datum::Int(a));
                    assert_eq!(integer::from_outcome(word::cast(op, flags, bits, to, a)), Ok(exact));
                }
                for op in [Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor] {
                    for &b in &numbers {
                        let exact = integer::exact_binary(op, flags, bits, &Datum::Int(a), &Datum::Int(b));
                        let fast = integer::from_outcome(word::binary(op, flags, bits, a, b));
                        assert_eq!(fast, exact, "{op:?} {flags:?} i{bits} {a}, {b}");
                    }
                }
            }
        }
    }
}

#[test]
fn intrinsics_agree_with_rust_on_both_sides_of_a_word() {
    use Intrinsic::*;
    macro_rules! check {
        ($unsigned:ty, $signed:ty) => {
            let (bits, ty) = (<$unsigned>::BITS, Type::int(<$unsigned>::BITS));
            let datum = |number: $unsigned| Datum::wrapped(bits, &BigInt::from(number));
            let numbers =
                [0, 1, 77, <$unsigned>::MAX, <$unsigned>::MAX / 2, <$unsigned>::MAX / 2 + 1, <$unsigned>::MAX / 7];
            for (a, b) in numbers.into_iter().flat_map(|a| numbers.map(|b| (a, b))) {
                let (x, y, off) = (a as $signed, b as $signed, Datum::Int(0));
                let (product, overflows) = x.overflowing_mul(y);
                let cases = [
                    (Abs, vec![off.clone()], datum(x.unsigned_abs())),
                    (SMax, vec![datum(b)], datum(x.max(y) as _)),
                    (SCmp, vec![datum(b)], datum(x.cmp(&y) as $signed as _)),
                    (BSwap, vec![], datum(a.swap_bytes())),
                    (BitReverse, vec![], datum(a.reverse_bits())),
                    (CtPop, vec![], datum(a.count_ones() as _)),
                    (Ctlz, vec![off.clone()], datum(a.leading_zeros() as _)),
                    (Cttz, vec![off], datum(a.trailing_zeros() as _)),
                    (FShl, vec![datum(a), datum(b)], datum(a.rotate_left(b as u32))),
                    (FShr, vec![datum(a), datum(b)], datum(a.rotate_right(b as u32))),
                    (SAddSat, vec![datum(b)], datum(x.saturating_add(y) as _)),
                    (SSubSat, vec![datum(b)], datum(x.saturating_sub(y) as _)),
                    (UAddSat, vec![datum(b)], datum(a.saturating_add(b))),
                    (USubSat, vec![datum(b)], datum(a.saturating_sub(b))),
                    (SMulWithOverflow, vec![datum(b)], [datum(product as _), overflows.into()].into_iter().collect()),
                ];
                for (intrinsic, mut operands, expected) in cases {
                    operands.insert(0, datum(a));
                    assert_eq!(run(Op::Intrinsic(intrinsic), ty, ty, &operands), Ok(expected), "{intrinsic:?} {a} {b}");
                }
            }
        };
    }
    check!(u16, i16);
    check!(u128, i128);
}

#[test]
fn floating_point_agrees_with_the_host() {
    let unary = |op, result, a| run(op, result, Type::DOUBLE, &[double(a)]).unwrap();
    for a in [0.0, -0.0, 2.0, 2.5, -3.5, 1e-310, 5e-324, 0.1, 1e300, -1e19, 3e38, f64::INFINITY] {
        assert_eq!(unary(Op::Intrinsic(Intrinsic::Sqrt), Type::DOUBLE, a.abs()), double(a.abs().sqrt()));
        assert_eq!(unary(Op::Intrinsic(Intrinsic::Round), Type::DOUBLE, a), double(a.round()));
        assert_eq!(unary(Op::Intrinsic(Intrinsic::FpToSiSat), Type::I64, a), Datum::Int(a as i64 as u64));
        assert_eq!(unary(Op::Intrinsic(Intrinsic::FpToUiSat), Type::I128, a).to_big(), (a as u128).into());
        assert_eq!(unary(Op::FpTrunc, Type::FLOAT, a), Datum::Float((a as f32).to_bits().into()));
    }
    for a in [0, 1, (1 << 53) + 1, (1 << 100) + (1 << 47), (1 << 100) + (1 << 47) + 1, -7, i128::MIN] {
        assert_eq!(run(Op::SiToFp, Type::DOUBLE, Type::I128, &[Datum::wrapped(128, &a.into())]), Ok(double(a as f64)));
    }
    assert_eq!(unary(Op::FpToUi, Type::I8, 256.0), Datum::POISON);
    assert_eq!(unary(Op::FpToUi, Type::I8, -0.9), Datum::Int(0));
}

#[test]
fn an_initialized_bit_field_survives_in_an_undefined_word() {
    let step = |op, a: &Datum, b| run(op, Type::I8, Type::I8, &[a.clone(), Datum::Int(b)]).unwrap();
    let word = step(Op::Or, &step(Op::And, &Datum::Undef, 0b1110_0011), 0b0001_0100);
    assert_eq!(step(Op::And, &step(Op::LShr, &word, 2), 7), Datum::Int(5));
    assert!(matches!(step(Op::And, &word, 7), Datum::Partial(_)));
    assert_eq!(step(Op::ICmp(IntPredicate::Eq), &word, 0), Datum::Int(0));
    assert_eq!(step(Op::ICmp(IntPredicate::Ult), &word, 100), Datum::Undef);
}

#[test]
fn folding_keeps_poison_apart_from_undefined_behaviour() {
    let m = Module::new(Target::DEFAULT);
    let (ty, int) = (Type::I8, |number| m.signed_int(Type::I8, number));
    assert_eq!(fold(&m, &InstData::new(Op::Add, ty).with_flags(Flags::NSW), &[int(127), int(1)]), Some(int(-128)));
    assert_eq!(folded(&m, Op::Shl, ty, &[int(1), int(8)]), Some(m.poison(ty)));
    assert_eq!(folded(&m, Op::UDiv, ty, &[m.poison(ty), int(2)]), Some(m.poison(ty)));
    for operands in [[int(1), int(0)], [int(-128), int(-1)], [int(1), m.undef(ty)], [int(1), m.poison(ty)]] {
        assert_eq!(folded(&m, Op::SDiv, ty, &operands), None);
    }
    assert_eq!(folded(&m, Op::Add, ty, &[m.undef(ty), int(2)]), Some(m.undef(ty)));
    assert_eq!(folded(&m, Op::Mul, ty, &[m.undef(ty), int(2)]), Some(int(0)));
    let pair = Type::vector(ty, 2);
    let lanes = m.aggregate(pair, &[int(1), m.poison(ty)]);
    assert_eq!(folded(&m, Op::Add, pair, &[lanes, lanes]), Some(m.aggregate(pair, &[int(2), m.poison(ty)])));
    assert_eq!(folded(&m, Op::Bitcast, Type::I16, &[lanes]), Some(m.poison(Type::I16)));
}

#[test]
fn addresses_compare_only_where_the_linker_has_no_say() {
    let mut m = Module::new(Target::DEFAULT);
    let [a, b, weak] = [("a", Linkage::External), ("b", Linkage::External), ("weak", Linkage::ExternWeak)]
        .map(|(name, linkage)| variable(&mut m, name, linkage));
    let past = |offset| m.offset_constant(a, offset, Flags::empty());
    let compare = |predicate, x, y| folded(&m, Op::ICmp(predicate), Type::I1, &[x, y]);
    assert_eq!(compare(IntPredicate::Eq, past(7), b), Some(Value::FALSE));
    assert_eq!(compare(IntPredicate::Eq, past(8), b), None);
    assert_eq!(compare(IntPredicate::Ult, a, b), None);
    assert_eq!(compare(IntPredicate::Ult, a, past(8)), Some(Value::TRUE));
    assert_eq!(compare(IntPredicate::Ne, a, Value::NULL), Some(Value::TRUE));
    assert_eq!(compare(IntPredicate::Ne, weak, Value::NULL), None);
    let [start, end] = [a, past(8)].map(|pointer| folded(&m, Op::PtrToInt, Type::I64, &[pointer]).unwrap());
    assert_eq!(folded(&m, Op::Sub, Type::I64, &[end, start]), Some(m.int(Type::I64, 8)));
}

#[test]
fn a_load_reads_across_members_but_takes_pointers_whole() {
    let mut m = Module::new(Target::DEFAULT);
    let address = variable(&mut m, "a", Linkage::External);
    let members = [m.bytes(&[1, 2, 3]), m.int(Type::I16, 0x0504), address, m.float(Type::FLOAT, 0x3f80_0000)];
    let record = m.aggregate(m.types.structure(&members.map(|member| m.constant_type(member))), &members);
    assert_eq!(load(&m, record, 1, Type::I32), Some(m.int(Type::I32, 0x0400_0302)));
    assert_eq!(load(&m, record, 8, Type::PTR), Some(address));
    assert_eq!(load(&m, record, 18, Type::I16), Some(m.int(Type::I16, 0x3f80)));
    for (offset, ty) in [(8, Type::I64), (4, Type::PTR), (0, Type::PTR), (21, Type::I32)] {
        assert_eq!(load(&m, record, offset, ty), None);
    }
}
