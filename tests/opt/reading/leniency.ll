; What the text may leave out, and what is read and then dropped.
; opt: -O0
%word = type i32

@7 = global %word 4294967297

define i32 @f(i32, i32 %5, ptr %"\61") #9 {
10:
  %4000000000 = call i32 @llvm.smax(i32 %0, i32 %5)
  call void @llvm.x86.sse2.pause()
  load i32, ptr %a
  add i32 %4000000001, %4000000001
  store i32 %4000000002, ptr @7
  ret i32 %4000000000
  uselistorder i32 %4000000001, { 1, 0 }
}

uselistorder ptr @7, { 1, 0 }

!twice = !{!5}
!twice = !{!5}
!5 = !{}
!6 = !{!"unused"}

^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))
^1 = flags: 8
