; Intrinsics outside the table: carries, and what LLVM's vectorizers emit for loops that end early.
; targets: x86_64 i686

@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define void @search(<4 x i32> %lanes, i32 %base) noinline {
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %base, i32 10)
  %odd = trunc <4 x i32> %lanes to <4 x i1>
  %found = and <4 x i1> %active, %odd
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %found, i1 false)
  %last = call i32 @llvm.experimental.vector.extract.last.active.v4i32(<4 x i32> %lanes, <4 x i1> %found, i32 -1)
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %woven = call <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %lanes, <4 x i32> %steps)
  %fifth = extractelement <8 x i32> %woven, i32 5
  %apart = call { <2 x i32>, <2 x i32> } @llvm.vector.deinterleave2.v4i32(<4 x i32> %lanes)
  %even = extractvalue { <2 x i32>, <2 x i32> } %apart, 0
  %third = extractelement <2 x i32> %even, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %last, i32 %fifth, i32 %third)
  ret void
}

define void @carries(i8 %carry, i32 %a, i32 %b) noinline {
  %sum = call { i8, i32 } @llvm.x86.addcarry.32(i8 %carry, i32 %a, i32 %b)
  %difference = call { i8, i32 } @llvm.x86.subborrow.32(i8 %carry, i32 %a, i32 %b)
  %carried = extractvalue { i8, i32 } %sum, 0
  %borrowed = extractvalue { i8, i32 } %difference, 0
  %w = zext i8 %carried to i32
  %x = extractvalue { i8, i32 } %sum, 1
  %y = zext i8 %borrowed to i32
  %z = extractvalue { i8, i32 } %difference, 1
  call i32 (ptr, ...) @printf(ptr @format, i32 %w, i32 %x, i32 %y, i32 %z)
  ret void
}

define i32 @main() {
  call void @search(<4 x i32> <i32 2, i32 13, i32 15, i32 17>, i32 0)
  call void @search(<4 x i32> <i32 2, i32 4, i32 15, i32 17>, i32 7)
  call void @search(<4 x i32> <i32 1, i32 3, i32 5, i32 7>, i32 11)
  call void @carries(i8 0, i32 -1, i32 0)
  call void @carries(i8 2, i32 -1, i32 0)
  call void @carries(i8 1, i32 5, i32 5)
  ret i32 0
}
