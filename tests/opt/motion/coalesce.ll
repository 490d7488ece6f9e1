; opt: --passes coalesce
declare void @make(ptr captures(none))
declare void @update(ptr captures(none))
declare void @read(ptr readonly captures(none))
declare void @both(ptr captures(none), ptr captures(none))
declare void @keep(ptr)
declare void @compare(ptr captures(address))

define void @result_is_built_in_place(ptr noalias writable dead_on_unwind sret([32 x i8]) align 8 %result) {
  %first = alloca [24 x i8], align 8
  %second = alloca [24 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %first)
  call void @make(ptr %first)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 24, i1 false)
  call void @llvm.lifetime.end.p0(ptr %first)
  call void @update(ptr %second)
  store i64 1, ptr %result
  %payload = getelementptr i8, ptr %result, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %payload, ptr %second, i64 24, i1 false)
  ret void
}

define void @reader_gets_the_original(ptr noalias align 8 dereferenceable(24) %given) {
  %copy = alloca [24 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %given, i64 24, i1 false)
  call void @read(ptr %copy)
  ret void
}

; If `make` throws, the caller must see the old contents.
define void @stays_for_unwinding(ptr noalias writable align 8 dereferenceable(24) %given) {
  %new = alloca [24 x i8], align 8
  call void @make(ptr %new)
  call void @llvm.memcpy.p0.p0.i64(ptr %given, ptr %new, i64 24, i1 false)
  ret void
}

define void @stays_for_the_next_iteration(i1 %again) {
entry:
  %original = alloca [24 x i8]
  %copy = alloca [24 x i8]
  call void @make(ptr %original)
  br label %loop
loop:
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %original, i64 24, i1 false)
  call void @update(ptr %copy)
  br i1 %again, label %loop, label %done
done:
  ret void
}

define void @stays_for_one_call_of_both() {
  %a = alloca [24 x i8]
  %b = alloca [24 x i8]
  call void @make(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 24, i1 false)
  call void @both(ptr %a, ptr %b)
  ret void
}

define void @stays_for_an_escape() {
  %a = alloca [24 x i8]
  %b = alloca [24 x i8]
  call void @keep(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 24, i1 false)
  call void @update(ptr %b)
  ret void
}

define void @stays_for_two_addresses() {
  %a = alloca [24 x i8]
  %b = alloca [24 x i8]
  call void @compare(ptr %a)
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 24, i1 false)
  call void @compare(ptr %b)
  ret void
}

; The local cannot be at both places, and being at either would let a copy overwrite the other.
define void @stays_for_a_shift() {
  %whole = alloca [32 x i8]
  %part = alloca [24 x i8]
  call void @make(ptr %whole)
  call void @llvm.memcpy.p0.p0.i64(ptr %part, ptr %whole, i64 24, i1 false)
  %later = getelementptr i8, ptr %whole, i64 8
  call void @llvm.memcpy.p0.p0.i64(ptr %later, ptr %part, i64 24, i1 false)
  call void @read(ptr %whole)
  ret void
}

@table = constant [64 x i8] zeroinitializer, align 4
@other_table = constant [64 x i8] zeroinitializer, align 4
@variable_table = global [64 x i8] zeroinitializer, align 4

; A table that is only read stays where it is.
define i8 @reads_table(i64 %index) {
  %local = alloca [64 x i8], align 4
  call void @llvm.lifetime.start.p0(ptr %local)
  call void @llvm.memcpy.p0.p0.i64(ptr %local, ptr @table, i64 64, i1 false)
  %entry = getelementptr i8, ptr %local, i64 %index
  %value = load i8, ptr %entry
  call void @llvm.lifetime.end.p0(ptr %local)
  ret i8 %value
}

; None of these can: one is written, one has two sources, one has a source that may change, one is aligned further, and
; one has its address compared.
define i1 @keeps_tables(i64 %index, ptr %other) {
  %written = alloca [64 x i8], align 4
  %twice = alloca [64 x i8], align 4
  %snapshot = alloca [64 x i8], align 4
  %aligned = alloca [64 x i8], align 16
  %compared = alloca [64 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %written, ptr @table, i64 64, i1 false)
  %entry = getelementptr i8, ptr %written, i64 %index
  store i8 1, ptr %entry
  call void @llvm.memcpy.p0.p0.i64(ptr %twice, ptr @table, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %twice, ptr @other_table, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %snapshot, ptr @variable_table, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %aligned, ptr @table, i64 64, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %compared, ptr @table, i64 64, i1 false)
  %same = icmp eq ptr %compared, %other
  ret i1 %same
}
