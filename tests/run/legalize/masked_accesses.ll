; Masked loads, stores, gathers and scatters, which must not touch a lane that is left out.
; targets: x86_64 i686

@data = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define void @show(<4 x i32> %lanes) noinline {
  %a = extractelement <4 x i32> %lanes, i32 0
  %b = extractelement <4 x i32> %lanes, i32 1
  %c = extractelement <4 x i32> %lanes, i32 2
  %d = extractelement <4 x i32> %lanes, i32 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define void @try(<4 x i1> %mask) noinline {
  %loaded = call <4 x i32> @llvm.masked.load(ptr align 4 @data, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  call void @show(<4 x i32> %loaded)
  %reversed = getelementptr i32, ptr @data, <4 x i32> <i32 3, i32 2, i32 1, i32 0>
  %addresses = select <4 x i1> %mask, <4 x ptr> %reversed, <4 x ptr> zeroinitializer
  %gathered = call <4 x i32> @llvm.masked.gather(<4 x ptr> align 4 %addresses, <4 x i1> %mask, <4 x i32> %loaded)
  call void @show(<4 x i32> %gathered)
  %more = add <4 x i32> %gathered, splat (i32 10)
  call void @llvm.masked.scatter(<4 x i32> %more, <4 x ptr> align 4 %addresses, <4 x i1> %mask)
  call void @llvm.masked.store(<4 x i32> %more, ptr align 4 @data, <4 x i1> <i1 false, i1 true, i1 false, i1 false>)
  %all = load <4 x i32>, ptr @data, align 4
  call void @show(<4 x i32> %all)
  ret void
}

define i32 @main() {
  call void @try(<4 x i1> <i1 true, i1 false, i1 false, i1 true>)
  call void @try(<4 x i1> <i1 false, i1 true, i1 false, i1 false>)
  call void @try(<4 x i1> zeroinitializer)
  ret i32 0
}
