; Short-lived trees built recursively beside one long-lived tree.

target datalayout = "ni:1"

%Tree = type { ptr addrspace(1), ptr addrspace(1) }

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @build(i32 %depth) uwtable gc "statepoint-example" {
entry:
  %is_leaf = icmp eq i32 %depth, 0
  br i1 %is_leaf, label %leaf, label %inner
leaf:
  %empty = call ptr addrspace(1) @gc_alloc(i32 2, i32 0)
  ret ptr addrspace(1) %empty
inner:
  %below = sub i32 %depth, 1
  %left = call ptr addrspace(1) @build(i32 %below)
  %right = call ptr addrspace(1) @build(i32 %below)
  %node = call ptr addrspace(1) @gc_alloc(i32 2, i32 0)
  store ptr addrspace(1) %left, ptr addrspace(1) %node
  %right_field = getelementptr inbounds %Tree, ptr addrspace(1) %node, i32 0, i32 1
  store ptr addrspace(1) %right, ptr addrspace(1) %right_field
  ret ptr addrspace(1) %node
}

define internal i32 @count(ptr addrspace(1) %node) uwtable gc "statepoint-example" {
entry:
  %left = load ptr addrspace(1), ptr addrspace(1) %node
  %is_leaf = icmp eq ptr addrspace(1) %left, null
  br i1 %is_leaf, label %leaf, label %inner
leaf:
  ret i32 1
inner:
  %in_left = call i32 @count(ptr addrspace(1) %left)
  %right_field = getelementptr inbounds %Tree, ptr addrspace(1) %node, i32 0, i32 1
  %right = load ptr addrspace(1), ptr addrspace(1) %right_field
  %in_right = call i32 @count(ptr addrspace(1) %right)
  %children = add i32 %in_left, %in_right
  %total = add i32 %children, 1
  ret i32 %total
}

define void @program() uwtable gc "statepoint-example" {
entry:
  %kept = call ptr addrspace(1) @build(i32 6)
  br label %round
round:
  %depth = phi i32 [ 4, %entry ], [ %deeper, %report ]
  %shift = sub i32 10, %depth
  %trees = shl i32 1, %shift
  br label %loop
loop:
  %i = phi i32 [ 0, %round ], [ %next, %loop ]
  %sum = phi i32 [ 0, %round ], [ %total, %loop ]
  %tree = call ptr addrspace(1) @build(i32 %depth)
  %nodes = call i32 @count(ptr addrspace(1) %tree)
  %total = add i32 %sum, %nodes
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %trees
  br i1 %more, label %loop, label %report
report:
  call void @print_int(i32 %total)
  %deeper = add i32 %depth, 4
  %again = icmp ule i32 %deeper, 6
  br i1 %again, label %round, label %done
done:
  %in_kept = call i32 @count(ptr addrspace(1) %kept)
  call void @print_int(i32 %in_kept)
  ret void
}
