$shared = comdat any
$group = comdat any

@overridden = global i32 2
@tentative = common global i32 0
@counter = linkonce_odr global i32 0, comdat($group)
@entry = private constant i32 8, section "entries"
@llvm.used = appending global [1 x ptr] [ptr @entry], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @count, ptr @counter }]

define internal void @count() comdat($group) {
  atomicrmw add ptr @counter, i32 1 monotonic
  ret void
}

define linkonce_odr i32 @shared() noinline comdat {
  ret i32 40
}

define void @other() {
  %value = call i32 @shared()
  store i32 %value, ptr @tentative
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
