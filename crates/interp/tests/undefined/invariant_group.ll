define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %object = alloca i32
  store i32 1, ptr %object, !invariant.group !{} ; note
  %fresh = call ptr @llvm.launder.invariant.group.p0(ptr %object)
  store i32 2, ptr %fresh, !invariant.group !{}
  %pointer = select i1 %bad, ptr %object, ptr %fresh
  %value = load i32, ptr %pointer, !invariant.group !{} ; stops: `!invariant.group`
  ret i32 0
}
