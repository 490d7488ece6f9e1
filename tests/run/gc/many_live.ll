; More live references than registers; twelve also travel as call arguments,
; some of them on the stack, while the caller keeps using all of them.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

define void @callee(ptr addrspace(1) %r0, ptr addrspace(1) %r1, ptr addrspace(1) %r2, ptr addrspace(1) %r3, ptr addrspace(1) %r4, ptr addrspace(1) %r5, ptr addrspace(1) %r6, ptr addrspace(1) %r7, ptr addrspace(1) %r8, ptr addrspace(1) %r9, ptr addrspace(1) %r10, ptr addrspace(1) %r11) noinline uwtable gc "statepoint-example" {
  call void @gc_collect()
  %shown1 = load i32, ptr addrspace(1) %r0
  call void @print_int(i32 %shown1)
  %shown2 = load i32, ptr addrspace(1) %r1
  call void @print_int(i32 %shown2)
  %shown3 = load i32, ptr addrspace(1) %r2
  call void @print_int(i32 %shown3)
  %shown4 = load i32, ptr addrspace(1) %r3
  call void @print_int(i32 %shown4)
  %shown5 = load i32, ptr addrspace(1) %r4
  call void @print_int(i32 %shown5)
  %shown6 = load i32, ptr addrspace(1) %r5
  call void @print_int(i32 %shown6)
  %shown7 = load i32, ptr addrspace(1) %r6
  call void @print_int(i32 %shown7)
  %shown8 = load i32, ptr addrspace(1) %r7
  call void @print_int(i32 %shown8)
  %shown9 = load i32, ptr addrspace(1) %r8
  call void @print_int(i32 %shown9)
  %shown10 = load i32, ptr addrspace(1) %r9
  call void @print_int(i32 %shown10)
  %shown11 = load i32, ptr addrspace(1) %r10
  call void @print_int(i32 %shown11)
  %shown12 = load i32, ptr addrspace(1) %r11
  call void @print_int(i32 %shown12)
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %r0 = call ptr addrspace(1) @box(i32 0)
  %r1 = call ptr addrspace(1) @box(i32 1)
  %r2 = call ptr addrspace(1) @box(i32 4)
  %r3 = call ptr addrspace(1) @box(i32 9)
  %r4 = call ptr addrspace(1) @box(i32 16)
  %r5 = call ptr addrspace(1) @box(i32 25)
  %r6 = call ptr addrspace(1) @box(i32 36)
  %r7 = call ptr addrspace(1) @box(i32 49)
  %r8 = call ptr addrspace(1) @box(i32 64)
  %r9 = call ptr addrspace(1) @box(i32 81)
  %r10 = call ptr addrspace(1) @box(i32 100)
  %r11 = call ptr addrspace(1) @box(i32 121)
  %r12 = call ptr addrspace(1) @box(i32 144)
  %r13 = call ptr addrspace(1) @box(i32 169)
  %r14 = call ptr addrspace(1) @box(i32 196)
  %r15 = call ptr addrspace(1) @box(i32 225)
  %r16 = call ptr addrspace(1) @box(i32 256)
  %r17 = call ptr addrspace(1) @box(i32 289)
  %r18 = call ptr addrspace(1) @box(i32 324)
  %r19 = call ptr addrspace(1) @box(i32 361)
  %r20 = call ptr addrspace(1) @box(i32 400)
  %r21 = call ptr addrspace(1) @box(i32 441)
  %r22 = call ptr addrspace(1) @box(i32 484)
  %r23 = call ptr addrspace(1) @box(i32 529)
  call void @callee(ptr addrspace(1) %r0, ptr addrspace(1) %r2, ptr addrspace(1) %r4, ptr addrspace(1) %r6, ptr addrspace(1) %r8, ptr addrspace(1) %r10, ptr addrspace(1) %r12, ptr addrspace(1) %r14, ptr addrspace(1) %r16, ptr addrspace(1) %r18, ptr addrspace(1) %r20, ptr addrspace(1) %r22)
  %shown13 = load i32, ptr addrspace(1) %r0
  call void @print_int(i32 %shown13)
  %shown14 = load i32, ptr addrspace(1) %r1
  call void @print_int(i32 %shown14)
  %shown15 = load i32, ptr addrspace(1) %r2
  call void @print_int(i32 %shown15)
  %shown16 = load i32, ptr addrspace(1) %r3
  call void @print_int(i32 %shown16)
  %shown17 = load i32, ptr addrspace(1) %r4
  call void @print_int(i32 %shown17)
  %shown18 = load i32, ptr addrspace(1) %r5
  call void @print_int(i32 %shown18)
  %shown19 = load i32, ptr addrspace(1) %r6
  call void @print_int(i32 %shown19)
  %shown20 = load i32, ptr addrspace(1) %r7
  call void @print_int(i32 %shown20)
  %shown21 = load i32, ptr addrspace(1) %r8
  call void @print_int(i32 %shown21)
  %shown22 = load i32, ptr addrspace(1) %r9
  call void @print_int(i32 %shown22)
  %shown23 = load i32, ptr addrspace(1) %r10
  call void @print_int(i32 %shown23)
  %shown24 = load i32, ptr addrspace(1) %r11
  call void @print_int(i32 %shown24)
  %shown25 = load i32, ptr addrspace(1) %r12
  call void @print_int(i32 %shown25)
  %shown26 = load i32, ptr addrspace(1) %r13
  call void @print_int(i32 %shown26)
  %shown27 = load i32, ptr addrspace(1) %r14
  call void @print_int(i32 %shown27)
  %shown28 = load i32, ptr addrspace(1) %r15
  call void @print_int(i32 %shown28)
  %shown29 = load i32, ptr addrspace(1) %r16
  call void @print_int(i32 %shown29)
  %shown30 = load i32, ptr addrspace(1) %r17
  call void @print_int(i32 %shown30)
  %shown31 = load i32, ptr addrspace(1) %r18
  call void @print_int(i32 %shown31)
  %shown32 = load i32, ptr addrspace(1) %r19
  call void @print_int(i32 %shown32)
  %shown33 = load i32, ptr addrspace(1) %r20
  call void @print_int(i32 %shown33)
  %shown34 = load i32, ptr addrspace(1) %r21
  call void @print_int(i32 %shown34)
  %shown35 = load i32, ptr addrspace(1) %r22
  call void @print_int(i32 %shown35)
  %shown36 = load i32, ptr addrspace(1) %r23
  call void @print_int(i32 %shown36)
  ret void
}
