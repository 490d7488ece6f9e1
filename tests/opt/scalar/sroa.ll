; opt: --passes sroa,simplify,dce

declare void @escape(ptr)

define i32 @variable_in_a_loop(i32 %n) {
entry:
  %sum = alloca i32
  store i32 0, ptr %sum
  br label %loop
loop:
  %old = load i32, ptr %sum
  %new = add i32 %old, 3
  store i32 %new, ptr %sum
  %more = icmp slt i32 %new, %n
  br i1 %more, label %loop, label %done
done:
  %result = load i32, ptr %sum
  ret i32 %result
}

define i32 @address_kept_in_another_local(i32 %x) {
  %value = alloca i32
  %holder = alloca ptr
  store ptr %value, ptr %holder
  %p = load ptr, ptr %holder
  store i32 %x, ptr %p
  %result = load i32, ptr %value
  ret i32 %result
}

define i64 @pair_returned_as_a_word(i32 noundef %low, i32 %maybe_poison) {
  %pair = alloca { i32, i32 }
  store i32 %low, ptr %pair
  %second = getelementptr i8, ptr %pair, i64 4
  store i32 %maybe_poison, ptr %second
  %word = load i64, ptr %pair
  ret i64 %word
}

define ptr @types_follow_copies(ptr %source) {
  %first = alloca [128 x i8]
  %second = alloca [128 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr align 8 %source, i64 128, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 128, i1 false)
  %field = getelementptr i8, ptr %second, i64 16
  %result = load ptr, ptr %field
  ret ptr %result
}

define void @long_run_stays_in_memory(ptr %to, ptr %from, i64 %x) {
  %local = alloca [72 x i8], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %local, ptr %from, i64 72, i1 false)
  store i64 %x, ptr %local
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %local, i64 72, i1 false)
  ret void
}

define float @filled_and_punned() {
  %local = alloca i64
  call void @llvm.memset.p0.i64(ptr %local, i8 64, i64 8, i1 false)
  %result = load float, ptr %local
  ret float %result
}

define i32 @escaped_and_volatile_locals_stay() {
  %seen = alloca i32
  %watched = alloca i32
  call void @escape(ptr %seen)
  store volatile i32 1, ptr %watched
  %result = load i32, ptr %seen
  ret i32 %result
}

; A local that cannot be cut, for its vector of bits, still gets all that is copied to it from one that can.
define i32 @copy_to_kept() {
  %first = alloca [2 x i32]
  %second = alloca [2 x i32]
  call void @llvm.memset.p0.i64(ptr %first, i8 0, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 8, i1 false)
  %bits = load <2 x i1>, ptr %second
  %result = load i32, ptr %second
  ret i32 %result
}
