; An `x86_fp80` with an exponent and no leading one is a NaN to the processor, and so to `llvm.is.fpclass`.
; targets: x86_64 i686
@format = private constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

define weak void @classify(i80 %bits) {
  %x = bitcast i80 %bits to x86_fp80
  %nan = call i1 @llvm.is.fpclass.f80(x86_fp80 %x, i32 3)
  %normal = call i1 @llvm.is.fpclass.f80(x86_fp80 %x, i32 264)
  %infinite = call i1 @llvm.is.fpclass.f80(x86_fp80 %x, i32 516)
  %a = zext i1 %nan to i32
  %b = zext i1 %normal to i32
  %c = zext i1 %infinite to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c)
  ret void
}

define i32 @main() {
  call void @classify(i80 u0x3FFF8000000000000000)
  call void @classify(i80 u0x3FFF4000000000000000)
  call void @classify(i80 u0x7FFF0000000000000000)
  call void @classify(i80 u0x7FFF8000000000000000)
  call void @classify(i80 0)
  ret i32 0
}
