; Generated from runtime/runtime.c by scripts/gc-runtime.
source_filename = "runtime/runtime.c"
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc19.33.0"
%struct.anon = type { ptr, ptr, i8 }
%struct.atomic_flag = type { i8 }
%struct.Space = type { ptr, i32 }
%struct.Image = type { i32, i32 }
%struct.Table = type { %struct.Image, ptr, i32, i8 }
%struct.Roots = type { ptr, i32 }
%struct.Root = type { ptr, i32, i32 }
%struct.Frame = type { ptr, i32 }
%struct.Header = type { %union.anon.1, i32 }
%union.anon.1 = type { ptr }
%struct.anon.0 = type { %struct.atomic_flag, %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i32, i32, i32, i32, i32 }
%struct.Copying = type { %struct.Space, ptr, i32 }
%struct.Site = type { i32, ptr }
%struct.MapHeader = type { i8, [3 x i8], i32, i32, i32 }
%struct.MapFunction = type { i64, i64, i64 }
%struct.Record = type { i64, i32, i16, i16, [0 x %struct.Location] }
%struct.Location = type { i8, i8, i16, i16, i16, i32 }
%struct._IMAGE_DOS_HEADER = type { i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, [4 x i16], i16, i16, [10 x i16], i32 }
%struct._IMAGE_NT_HEADERS = type { i32, %struct._IMAGE_FILE_HEADER, %struct._IMAGE_OPTIONAL_HEADER }
%struct._IMAGE_FILE_HEADER = type { i16, i16, i32, i32, i32, i16, i16 }
%struct._IMAGE_OPTIONAL_HEADER = type { i16, i8, i8, i32, i32, i32, i32, i32, i32, i32, i32, i32, i16, i16, i16, i16, i16, i16, i32, i32, i32, i32, i16, i16, i32, i32, i32, i32, i32, i32, [16 x %struct._IMAGE_DATA_DIRECTORY] }
%struct._IMAGE_DATA_DIRECTORY = type { i32, i32 }
%struct._IMAGE_SECTION_HEADER = type { [8 x i8], %union.anon, i32, i32, i32, i32, i32, i16, i16, i32 }
%union.anon = type { i32 }
$"??_C@_00CNPNBAHC@?$AA@" = comdat any
$"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@" = comdat any
$"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@" = comdat any
$"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@" = comdat any
$"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@" = comdat any
$"??_C@_08KKMEAJCK@?4llvm_st?$AA@" = comdat any
$"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@" = comdat any
$"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@" = comdat any
$"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@" = comdat any
$"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@" = comdat any
$"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@" = comdat any
$"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@" = comdat any
$"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@" = comdat any
$"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@" = comdat any
$"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@" = comdat any
$"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@" = comdat any
$"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@" = comdat any
$"??_C@_01EEMJAFIK@?6?$AA@" = comdat any
$"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@" = comdat any
$"??_C@_0EA@CMENONNJ@a?5stack?5map?5has?5a?5root?5that?5is?5n@" = comdat any
@table_count = internal global i32 0, align 4
@tables = internal global ptr null, align 4
@thread = internal thread_local global %struct.anon zeroinitializer, align 4
@"??_C@_00CNPNBAHC@?$AA@" = linkonce_odr dso_local unnamed_addr constant [1 x i8] zeroinitializer, comdat, align 1
@"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@" = linkonce_odr dso_local unnamed_addr constant [60 x i8] c"landfall_gc_remove_root was given a word that is not a root\00", comdat, align 1
@maps_lock = internal global %struct.atomic_flag zeroinitializer, align 1
@index_is_stale = internal global i8 0, align 1
@site_count = internal global i32 0, align 4
@sites = internal global ptr null, align 4
@list_images.modules = internal global ptr null, align 4
@list_images.room = internal global i32 0, align 4
@"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@" = linkonce_odr dso_local unnamed_addr constant [24 x i8] c"cannot list the modules\00", comdat, align 1
@"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@" = linkonce_odr dso_local unnamed_addr constant [40 x i8] c"there is none for a list of the modules\00", comdat, align 1
@"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [16 x i8] c"out of memory: \00", comdat, align 1
@"??_C@_08KKMEAJCK@?4llvm_st?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c".llvm_st\00", comdat, align 1
@"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@" = linkonce_odr dso_local unnamed_addr constant [46 x i8] c"a stack map is not in version 3 of the format\00", comdat, align 1
@"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@" = linkonce_odr dso_local unnamed_addr constant [45 x i8] c"an object is too large for the address space\00", comdat, align 1
@"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@" = linkonce_odr dso_local unnamed_addr constant [60 x i8] c"a second thread used the collector, which supports only one\00", comdat, align 1
@"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@" = linkonce_odr dso_local unnamed_addr constant [19 x i8] c"LANDFALL_GC_STRESS\00", comdat, align 1
@"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@" = linkonce_odr dso_local unnamed_addr constant [18 x i8] c"LANDFALL_GC_LIMIT\00", comdat, align 1
@"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@" = linkonce_odr dso_local unnamed_addr constant [24 x i8] c" must be a whole number\00", comdat, align 1
@"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@" = linkonce_odr dso_local unnamed_addr constant [48 x i8] c"the live objects would exceed LANDFALL_GC_LIMIT\00", comdat, align 1
@"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@" = linkonce_odr dso_local unnamed_addr constant [36 x i8] c"the system has no more for the heap\00", comdat, align 1
@"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@" = linkonce_odr dso_local unnamed_addr constant [65 x i8] c"found a stale reference: it was not a root when its object moved\00", comdat, align 1
@"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@" = linkonce_odr dso_local unnamed_addr constant [45 x i8] c"there is none for the collector's own tables\00", comdat, align 1
@heap = internal global { %struct.atomic_flag, [3 x i8], %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i32, i32, i32, i32, i32 } zeroinitializer, align 4
@"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [14 x i8] c"landfall gc: \00", comdat, align 1
@"??_C@_01EEMJAFIK@?6?$AA@" = linkonce_odr dso_local unnamed_addr constant [2 x i8] c"\0A\00", comdat, align 1
@"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@" = linkonce_odr dso_local unnamed_addr constant [68 x i8] c"a stack map keeps a reference in a register, which is not supported\00", comdat, align 1
@"??_C@_0EA@CMENONNJ@a?5stack?5map?5has?5a?5root?5that?5is?5n@" = linkonce_odr dso_local unnamed_addr constant [64 x i8] c"a stack map has a root that is not found from the frame pointer\00", comdat, align 1
define dso_local void @landfall_gc_add_maps(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  %5 = alloca %struct.Image, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  call void @lock_maps()
  %6 = load i32, ptr %3, align 4
  %7 = load ptr, ptr %4, align 4
  %8 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i32 0, ptr %8, align 4
  %9 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i32 0, ptr %9, align 4
  %10 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  %11 = load i32, ptr %10, align 4
  %12 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  %13 = load i32, ptr %12, align 4
  call void @add_table(i32 %11, i32 %13, ptr noundef %7, i32 noundef %6)
  call void @unlock_maps()
  ret void
}
define internal void @lock_maps() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  br label %3
3:
  store i8 1, ptr %1, align 1
  %4 = load i8, ptr %1, align 1
  %5 = atomicrmw xchg ptr @maps_lock, i8 %4 seq_cst, align 1
  store i8 %5, ptr %2, align 1
  %6 = load i8, ptr %2, align 1, !range !7, !noundef !8
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %3, !llvm.loop !9
9:
  ret void
}
define internal void @add_table(i32 %0, i32 %1, ptr noundef %2, i32 noundef %3) #0 {
  %5 = alloca %struct.Image, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 4
  %8 = alloca %struct.Table, align 4
  %9 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i32 %0, ptr %9, align 4
  %10 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i32 %1, ptr %10, align 4
  store i32 %3, ptr %6, align 4
  store ptr %2, ptr %7, align 4
  %11 = load i32, ptr @table_count, align 4
  %12 = load ptr, ptr @tables, align 4
  %13 = call ptr @with_room(ptr noundef %12, i32 noundef %11, i32 noundef 20)
  store ptr %13, ptr @tables, align 4
  %14 = load ptr, ptr @tables, align 4
  %15 = load i32, ptr @table_count, align 4
  %16 = add i32 %15, 1
  store i32 %16, ptr @table_count, align 4
  %17 = getelementptr inbounds nuw %struct.Table, ptr %14, i32 %15
  %18 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %18, ptr align 4 %5, i32 8, i1 false)
  %19 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 1
  %20 = load ptr, ptr %7, align 4
  store ptr %20, ptr %19, align 4
  %21 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 2
  %22 = load i32, ptr %6, align 4
  store i32 %22, ptr %21, align 4
  %23 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 3
  store i8 1, ptr %23, align 4
  %24 = getelementptr i8, ptr %8, i32 17
  call void @llvm.memset.p0.i64(ptr align 1 %24, i8 0, i64 3, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %17, ptr align 4 %8, i32 20, i1 false)
  %25 = load i32, ptr %6, align 4
  %26 = icmp ugt i32 %25, 0
  %27 = zext i1 %26 to i32
  %28 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %29 = trunc i8 %28 to i1
  %30 = zext i1 %29 to i32
  %31 = or i32 %30, %27
  %32 = icmp ne i32 %31, 0
  %33 = zext i1 %32 to i8
  store i8 %33, ptr @index_is_stale, align 1
  ret void
}
define internal void @unlock_maps() #0 {
  %1 = alloca i8, align 1
  store i8 0, ptr %1, align 1
  %2 = load i8, ptr %1, align 1
  store atomic i8 %2, ptr @maps_lock seq_cst, align 1
  ret void
}
define dso_local void @landfall_gc_remove_maps(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  call void @lock_maps()
  %4 = load i32, ptr @table_count, align 4
  store i32 %4, ptr %3, align 4
  br label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = add i32 %6, -1
  store i32 %7, ptr %3, align 4
  %8 = icmp ugt i32 %6, 0
  br i1 %8, label %9, label %28
9:
  %10 = load ptr, ptr @tables, align 4
  %11 = load i32, ptr %3, align 4
  %12 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 %11
  %13 = getelementptr inbounds nuw %struct.Table, ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %struct.Image, ptr %13, i32 0, i32 0
  %15 = load i32, ptr %14, align 4
  %16 = icmp ne i32 %15, 0
  br i1 %16, label %27, label %17
17:
  %18 = load ptr, ptr @tables, align 4
  %19 = load i32, ptr %3, align 4
  %20 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 %19
  %21 = getelementptr inbounds nuw %struct.Table, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 4
  %23 = load ptr, ptr %2, align 4
  %24 = icmp eq ptr %22, %23
  br i1 %24, label %25, label %27
25:
  %26 = load i32, ptr %3, align 4
  call void @drop_table(i32 noundef %26)
  br label %27
27:
  br label %5, !llvm.loop !11
28:
  call void @unlock_maps()
  ret void
}
define internal void @drop_table(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load ptr, ptr @tables, align 4
  %4 = load i32, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Table, ptr %3, i32 %4
  %6 = getelementptr inbounds nuw %struct.Table, ptr %5, i32 0, i32 2
  %7 = load i32, ptr %6, align 4
  %8 = icmp ugt i32 %7, 0
  %9 = zext i1 %8 to i32
  %10 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %11 = trunc i8 %10 to i1
  %12 = zext i1 %11 to i32
  %13 = or i32 %12, %9
  %14 = icmp ne i32 %13, 0
  %15 = zext i1 %14 to i8
  store i8 %15, ptr @index_is_stale, align 1
  %16 = load ptr, ptr @tables, align 4
  %17 = load i32, ptr %2, align 4
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i32 %17
  %19 = load ptr, ptr @tables, align 4
  %20 = load i32, ptr @table_count, align 4
  %21 = add i32 %20, -1
  store i32 %21, ptr @table_count, align 4
  %22 = getelementptr inbounds nuw %struct.Table, ptr %19, i32 %21
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %18, ptr align 4 %22, i32 20, i1 false)
  ret void
}
define dso_local void @landfall_gc_visit_stack(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca %struct.Roots, align 4
  %6 = alloca i32, align 4
  %7 = alloca i32, align 4
  store ptr %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  call void @llvm.memset.p0.i32(ptr align 4 %5, i8 0, i32 8, i1 false)
  call void @lock_maps()
  call void @update_index()
  call void @walk_stack(ptr noundef %5)
  call void @unlock_maps()
  store i32 0, ptr %6, align 4
  br label %8
8:
  %9 = load i32, ptr %6, align 4
  %10 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 1
  %11 = load i32, ptr %10, align 4
  %12 = icmp ult i32 %9, %11
  br i1 %12, label %13, label %41
13:
  %14 = load ptr, ptr %4, align 4
  %15 = load ptr, ptr %3, align 4
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %17 = load ptr, ptr %16, align 4
  %18 = load i32, ptr %6, align 4
  %19 = getelementptr inbounds nuw %struct.Root, ptr %17, i32 %18
  %20 = getelementptr inbounds nuw %struct.Root, ptr %19, i32 0, i32 1
  %21 = load i32, ptr %20, align 4
  %22 = inttoptr i32 %21 to ptr
  %23 = call ptr %14(ptr noundef %22, ptr noundef %15)
  %24 = ptrtoint ptr %23 to i32
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %26 = load ptr, ptr %25, align 4
  %27 = load i32, ptr %6, align 4
  %28 = getelementptr inbounds nuw %struct.Root, ptr %26, i32 %27
  %29 = getelementptr inbounds nuw %struct.Root, ptr %28, i32 0, i32 2
  %30 = load i32, ptr %29, align 4
  %31 = add i32 %24, %30
  store i32 %31, ptr %7, align 4
  %32 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %33 = load ptr, ptr %32, align 4
  %34 = load i32, ptr %6, align 4
  %35 = getelementptr inbounds nuw %struct.Root, ptr %33, i32 %34
  %36 = getelementptr inbounds nuw %struct.Root, ptr %35, i32 0, i32 0
  %37 = load ptr, ptr %36, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %37, ptr align 4 %7, i32 4, i1 false)
  br label %38
38:
  %39 = load i32, ptr %6, align 4
  %40 = add i32 %39, 1
  store i32 %40, ptr %6, align 4
  br label %8, !llvm.loop !12
41:
  %42 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %43 = load ptr, ptr %42, align 4
  call void @free(ptr noundef %43)
  ret void
}
declare void @llvm.memset.p0.i32(ptr writeonly captures(none), i8, i32, i1 immarg) #1
define internal void @update_index() #0 {
  %1 = alloca i32, align 4
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  call void @find_tables()
  %4 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %5 = trunc i8 %4 to i1
  br i1 %5, label %7, label %6
6:
  br label %54
7:
  store i8 0, ptr @index_is_stale, align 1
  store i32 0, ptr @site_count, align 4
  store i32 0, ptr %1, align 4
  br label %8
8:
  %9 = load i32, ptr %1, align 4
  %10 = load i32, ptr @table_count, align 4
  %11 = icmp ult i32 %9, %10
  br i1 %11, label %12, label %48
12:
  %13 = load ptr, ptr @tables, align 4
  %14 = load i32, ptr %1, align 4
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i32 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 1
  %17 = load ptr, ptr %16, align 4
  store ptr %17, ptr %2, align 4
  %18 = load ptr, ptr %2, align 4
  store ptr %18, ptr %3, align 4
  br label %19
19:
  %20 = load ptr, ptr %3, align 4
  %21 = load ptr, ptr %2, align 4
  %22 = ptrtoint ptr %20 to i32
  %23 = ptrtoint ptr %21 to i32
  %24 = sub i32 %22, %23
  %25 = load ptr, ptr @tables, align 4
  %26 = load i32, ptr %1, align 4
  %27 = getelementptr inbounds nuw %struct.Table, ptr %25, i32 %26
  %28 = getelementptr inbounds nuw %struct.Table, ptr %27, i32 0, i32 2
  %29 = load i32, ptr %28, align 4
  %30 = icmp ult i32 %24, %29
  br i1 %30, label %31, label %44
31:
  %32 = load ptr, ptr %3, align 4
  %33 = load i8, ptr %32, align 1
  %34 = sext i8 %33 to i32
  %35 = icmp ne i32 %34, 0
  br i1 %35, label %36, label %39
36:
  %37 = load ptr, ptr %3, align 4
  %38 = call ptr @index_object(ptr noundef %37)
  br label %42
39:
  %40 = load ptr, ptr %3, align 4
  %41 = getelementptr inbounds i8, ptr %40, i32 1
  br label %42
42:
  %43 = phi ptr [ %38, %36 ], [ %41, %39 ]
  store ptr %43, ptr %3, align 4
  br label %19, !llvm.loop !13
44:
  br label %45
45:
  %46 = load i32, ptr %1, align 4
  %47 = add i32 %46, 1
  store i32 %47, ptr %1, align 4
  br label %8, !llvm.loop !14
48:
  %49 = load i32, ptr @site_count, align 4
  %50 = icmp ne i32 %49, 0
  br i1 %50, label %51, label %54
51:
  %52 = load i32, ptr @site_count, align 4
  %53 = load ptr, ptr @sites, align 4
  call void @qsort(ptr noundef %53, i32 noundef %52, i32 noundef 8, ptr noundef @compare_sites)
  br label %54
54:
  ret void
}
define internal void @walk_stack(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  call x86_stdcallcc void @"\01_GetCurrentThreadStackLimits@8"(ptr noundef %3, ptr noundef %4)
  %7 = call ptr @llvm.frameaddress.p0(i32 0)
  store ptr %7, ptr %5, align 4
  br label %8
8:
  %9 = load ptr, ptr %5, align 4
  %10 = getelementptr inbounds nuw %struct.Frame, ptr %9, i32 0, i32 0
  %11 = load ptr, ptr %10, align 4
  %12 = ptrtoint ptr %11 to i32
  store i32 %12, ptr %6, align 4
  %13 = load i32, ptr %6, align 4
  %14 = load ptr, ptr %5, align 4
  %15 = ptrtoint ptr %14 to i32
  %16 = icmp ule i32 %13, %15
  br i1 %16, label %26, label %17
17:
  %18 = load i32, ptr %6, align 4
  %19 = load i32, ptr %4, align 4
  %20 = sub i32 %19, 8
  %21 = icmp ugt i32 %18, %20
  br i1 %21, label %26, label %22
22:
  %23 = load i32, ptr %6, align 4
  %24 = urem i32 %23, 4
  %25 = icmp ne i32 %24, 0
  br i1 %25, label %26, label %27
26:
  br label %39
27:
  %28 = load ptr, ptr %5, align 4
  %29 = getelementptr inbounds nuw %struct.Frame, ptr %28, i32 0, i32 1
  %30 = load i32, ptr %29, align 4
  %31 = load ptr, ptr %5, align 4
  %32 = getelementptr inbounds nuw %struct.Frame, ptr %31, i32 0, i32 0
  %33 = load ptr, ptr %32, align 4
  %34 = load ptr, ptr %2, align 4
  call void @gather(ptr noundef %34, ptr noundef %33, i32 noundef %30)
  br label %35
35:
  %36 = load ptr, ptr %5, align 4
  %37 = getelementptr inbounds nuw %struct.Frame, ptr %36, i32 0, i32 0
  %38 = load ptr, ptr %37, align 4
  store ptr %38, ptr %5, align 4
  br label %8
39:
  ret void
}
declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #2
declare dso_local void @free(ptr noundef) #3
define dso_local ptr @landfall_gc_allocate(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i8, align 1
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %7 = load i32, ptr %3, align 4
  %8 = call i32 @size_with_header(i32 noundef %7)
  store i32 %8, ptr %5, align 4
  %9 = load i32, ptr %3, align 4
  %10 = icmp ule i32 %9, 1073741823
  br i1 %10, label %11, label %23
11:
  %12 = load i32, ptr %5, align 4
  %13 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %14 = getelementptr inbounds nuw %struct.anon, ptr %13, i32 0, i32 1
  %15 = load ptr, ptr %14, align 4
  %16 = ptrtoint ptr %15 to i32
  %17 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %18 = getelementptr inbounds nuw %struct.anon, ptr %17, i32 0, i32 0
  %19 = load ptr, ptr %18, align 4
  %20 = ptrtoint ptr %19 to i32
  %21 = sub i32 %16, %20
  %22 = icmp ule i32 %12, %21
  br label %23
23:
  %24 = phi i1 [ false, %2 ], [ %22, %11 ]
  %25 = zext i1 %24 to i8
  store i8 %25, ptr %6, align 1
  %26 = load i8, ptr %6, align 1, !range !7, !noundef !8
  %27 = trunc i8 %26 to i1
  br i1 %27, label %28, label %32
28:
  %29 = load i32, ptr %5, align 4
  %30 = load ptr, ptr %4, align 4
  %31 = call ptr @place_object(ptr noundef %30, i32 noundef %29)
  br label %36
32:
  %33 = load i32, ptr %3, align 4
  %34 = load ptr, ptr %4, align 4
  %35 = call ptr @allocate_slowly(ptr noundef %34, i32 noundef %33)
  br label %36
36:
  %37 = phi ptr [ %31, %28 ], [ %35, %32 ]
  ret ptr %37
}
define internal i32 @size_with_header(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load i32, ptr %2, align 4
  %4 = add i32 8, %3
  %5 = call i32 @padded(i32 noundef %4)
  ret i32 %5
}
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #4
define internal ptr @place_object(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca %struct.Header, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %7 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %8 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 0
  %9 = load ptr, ptr %8, align 4
  store ptr %9, ptr %5, align 4
  %10 = load i32, ptr %3, align 4
  %11 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %12 = getelementptr inbounds nuw %struct.anon, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 4
  %14 = getelementptr inbounds nuw i8, ptr %13, i32 %10
  store ptr %14, ptr %12, align 4
  %15 = load ptr, ptr %5, align 4
  %16 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 0
  %17 = load ptr, ptr %4, align 4
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %21
19:
  %20 = load ptr, ptr %4, align 4
  br label %22
21:
  br label %22
22:
  %23 = phi ptr [ %20, %19 ], [ @"??_C@_00CNPNBAHC@?$AA@", %21 ]
  store ptr %23, ptr %16, align 4
  %24 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 1
  %25 = load i32, ptr %3, align 4
  store i32 %25, ptr %24, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %15, ptr align 4 %6, i32 8, i1 false)
  %26 = load ptr, ptr %5, align 4
  %27 = getelementptr inbounds %struct.Header, ptr %26, i32 1
  ret ptr %27
}
define internal ptr @allocate_slowly(ptr noundef %0, i32 noundef %1) #5 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca ptr, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  call void @claim_heap()
  %7 = load i32, ptr %3, align 4
  %8 = icmp ugt i32 %7, 1073741823
  br i1 %8, label %9, label %10
9:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@") #10
  unreachable
10:
  %11 = load i32, ptr %3, align 4
  %12 = call i32 @size_with_header(i32 noundef %11)
  store i32 %12, ptr %5, align 4
  %13 = load i32, ptr %5, align 4
  %14 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %15 = ptrtoint ptr %14 to i32
  %16 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 4
  %19 = ptrtoint ptr %18 to i32
  %20 = sub i32 %15, %19
  %21 = icmp ugt i32 %13, %20
  br i1 %21, label %31, label %22
22:
  %23 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %24 = icmp ne i32 %23, 0
  br i1 %24, label %25, label %33
25:
  %26 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 4
  %27 = add i32 %26, 1
  store i32 %27, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 4
  %28 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %29 = urem i32 %27, %28
  %30 = icmp eq i32 %29, 0
  br i1 %30, label %31, label %33
31:
  %32 = load i32, ptr %5, align 4
  call void @collect(i32 noundef %32)
  br label %33
33:
  %34 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %35 = getelementptr inbounds nuw %struct.anon, ptr %34, i32 0, i32 0
  %36 = load ptr, ptr %35, align 4
  %37 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %38 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %39 = getelementptr inbounds nuw %struct.anon, ptr %38, i32 0, i32 0
  %40 = load ptr, ptr %39, align 4
  %41 = ptrtoint ptr %37 to i32
  %42 = ptrtoint ptr %40 to i32
  %43 = sub i32 %41, %42
  %44 = load i32, ptr %5, align 4
  %45 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %46 = icmp ne i32 %45, 0
  %47 = zext i1 %46 to i64
  %48 = select i1 %46, i32 0, i32 16384
  %49 = add i32 %44, %48
  %50 = call i32 @least(i32 noundef %49, i32 noundef %43)
  %51 = getelementptr inbounds nuw i8, ptr %36, i32 %50
  store ptr %51, ptr %6, align 4
  %52 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %53 = getelementptr inbounds nuw %struct.anon, ptr %52, i32 0, i32 1
  %54 = load ptr, ptr %53, align 4
  %55 = load ptr, ptr %6, align 4
  %56 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %57 = getelementptr inbounds nuw %struct.anon, ptr %56, i32 0, i32 1
  %58 = load ptr, ptr %57, align 4
  %59 = ptrtoint ptr %55 to i32
  %60 = ptrtoint ptr %58 to i32
  %61 = sub i32 %59, %60
  call void @llvm.memset.p0.i32(ptr align 1 %54, i8 0, i32 %61, i1 false)
  %62 = load ptr, ptr %6, align 4
  %63 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %64 = getelementptr inbounds nuw %struct.anon, ptr %63, i32 0, i32 1
  store ptr %62, ptr %64, align 4
  %65 = load i32, ptr %5, align 4
  %66 = load ptr, ptr %4, align 4
  %67 = call ptr @place_object(ptr noundef %66, i32 noundef %65)
  ret ptr %67
}
define dso_local void @landfall_gc_collect() #0 {
  call void @claim_heap()
  call void @collect(i32 noundef 0)
  ret void
}
define internal void @claim_heap() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  %3 = alloca i32, align 4
  %4 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %5 = getelementptr inbounds nuw %struct.anon, ptr %4, i32 0, i32 2
  %6 = load i8, ptr %5, align 4, !range !7, !noundef !8
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %31
9:
  store i8 1, ptr %1, align 1
  %10 = load i8, ptr %1, align 1
  %11 = atomicrmw xchg ptr @heap, i8 %10 seq_cst, align 4
  store i8 %11, ptr %2, align 1
  %12 = load i8, ptr %2, align 1, !range !7, !noundef !8
  %13 = trunc i8 %12 to i1
  br i1 %13, label %14, label %15
14:
  call void @fail(ptr noundef @"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
15:
  %16 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 2
  store i8 1, ptr %17, align 4
  %18 = call i32 @setting(ptr noundef @"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@")
  store i32 %18, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %19 = call i32 @setting(ptr noundef @"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@")
  store i32 %19, ptr %3, align 4
  %20 = load i32, ptr %3, align 4
  %21 = icmp ne i32 %20, 0
  br i1 %21, label %22, label %28
22:
  %23 = load i32, ptr %3, align 4
  %24 = icmp ult i32 %23, 4095
  br i1 %24, label %25, label %28
25:
  %26 = load i32, ptr %3, align 4
  %27 = mul i32 %26, 1048576
  br label %29
28:
  br label %29
29:
  %30 = phi i32 [ %27, %25 ], [ -1, %28 ]
  store i32 %30, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  br label %31
31:
  ret void
}
define internal void @collect(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  %5 = alloca %struct.Space, align 4
  %6 = alloca %struct.Copying, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca i32, align 4
  %11 = alloca i32, align 4
  %12 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  store ptr @"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@", ptr %3, align 4
  %13 = load i32, ptr %2, align 4
  %14 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %15 = icmp ugt i32 %13, %14
  br i1 %15, label %16, label %18
16:
  %17 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef %17) #10
  unreachable
18:
  %19 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %20 = getelementptr inbounds nuw %struct.anon, ptr %19, i32 0, i32 0
  %21 = load ptr, ptr %20, align 4
  %22 = ptrtoint ptr %21 to i32
  %23 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 4
  %24 = ptrtoint ptr %23 to i32
  %25 = sub i32 %22, %24
  store i32 %25, ptr %4, align 4
  %26 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %27 = icmp ne i32 %26, 0
  br i1 %27, label %28, label %31
28:
  %29 = load i32, ptr %4, align 4
  %30 = mul i32 2, %29
  br label %33
31:
  %32 = load i32, ptr %4, align 4
  br label %33
33:
  %34 = phi i32 [ %30, %28 ], [ %32, %31 ]
  %35 = load i32, ptr %2, align 4
  %36 = add i32 %34, %35
  %37 = call i64 @next_space(i32 noundef %36)
  store i64 %37, ptr %5, align 4
  %38 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %38, ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i32 8, i1 false)
  %39 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %40 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %41 = load ptr, ptr %40, align 4
  store ptr %41, ptr %39, align 4
  %42 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 2
  store i32 0, ptr %42, align 4
  call void @landfall_gc_visit_stack(ptr noundef @forward, ptr noundef %6)
  store i32 0, ptr %7, align 4
  br label %43
43:
  %44 = load i32, ptr %7, align 4
  %45 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %46 = icmp ult i32 %44, %45
  br i1 %46, label %47, label %61
47:
  %48 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %49 = load i32, ptr %7, align 4
  %50 = getelementptr inbounds nuw ptr, ptr %48, i32 %49
  %51 = load ptr, ptr %50, align 4
  %52 = load ptr, ptr %51, align 4
  %53 = call ptr @forward(ptr noundef %52, ptr noundef %6)
  %54 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %55 = load i32, ptr %7, align 4
  %56 = getelementptr inbounds nuw ptr, ptr %54, i32 %55
  %57 = load ptr, ptr %56, align 4
  store ptr %53, ptr %57, align 4
  br label %58
58:
  %59 = load i32, ptr %7, align 4
  %60 = add i32 %59, 1
  store i32 %60, ptr %7, align 4
  br label %43, !llvm.loop !15
61:
  %62 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %63 = load ptr, ptr %62, align 4
  store ptr %63, ptr %8, align 4
  br label %64
64:
  %65 = load ptr, ptr %8, align 4
  %66 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %67 = load ptr, ptr %66, align 4
  %68 = icmp ult ptr %65, %67
  br i1 %68, label %69, label %91
69:
  %70 = load ptr, ptr %8, align 4
  store ptr %70, ptr %9, align 4
  %71 = load ptr, ptr %9, align 4
  %72 = getelementptr inbounds nuw %struct.Header, ptr %71, i32 0, i32 0
  %73 = load ptr, ptr %72, align 4
  %74 = icmp ne ptr %73, null
  br i1 %74, label %75, label %77
75:
  %76 = load ptr, ptr %9, align 4
  call void @forward_fields(ptr noundef %76, ptr noundef %6)
  br label %77
77:
  %78 = load ptr, ptr %9, align 4
  %79 = getelementptr inbounds nuw %struct.Header, ptr %78, i32 0, i32 0
  %80 = load ptr, ptr %79, align 4
  %81 = icmp ne ptr %80, null
  br i1 %81, label %82, label %86
82:
  %83 = load ptr, ptr %9, align 4
  %84 = getelementptr inbounds nuw %struct.Header, ptr %83, i32 0, i32 1
  %85 = load i32, ptr %84, align 4
  br label %87
86:
  br label %87
87:
  %88 = phi i32 [ %85, %82 ], [ 8, %86 ]
  %89 = load ptr, ptr %8, align 4
  %90 = getelementptr inbounds nuw i8, ptr %89, i32 %88
  store ptr %90, ptr %8, align 4
  br label %64, !llvm.loop !16
91:
  %92 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %93 = load ptr, ptr %92, align 4
  %94 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %95 = load ptr, ptr %94, align 4
  %96 = ptrtoint ptr %93 to i32
  %97 = ptrtoint ptr %95 to i32
  %98 = sub i32 %96, %97
  store i32 %98, ptr %10, align 4
  %99 = load i32, ptr %10, align 4
  %100 = load i32, ptr %2, align 4
  %101 = add i32 %99, %100
  store i32 %101, ptr %11, align 4
  %102 = load i32, ptr %11, align 4
  %103 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %104 = icmp ugt i32 %102, %103
  br i1 %104, label %105, label %107
105:
  %106 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef %106) #10
  unreachable
107:
  %108 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 4
  %109 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i32 0, i32 1), align 4
  call void @retire(ptr %108, i32 %109)
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), ptr align 4 %5, i32 8, i1 false)
  %110 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %111 = add i32 %110, 1
  store i32 %111, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %112 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 4
  %113 = load i32, ptr %11, align 4
  %114 = sub i32 %112, %113
  %115 = load i32, ptr %10, align 4
  %116 = mul i32 2, %115
  %117 = call i32 @least(i32 noundef %116, i32 noundef %114)
  %118 = call i32 @greatest(i32 noundef 4194304, i32 noundef %117)
  store i32 %118, ptr %12, align 4
  %119 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %120 = load ptr, ptr %119, align 4
  %121 = load i32, ptr %11, align 4
  %122 = getelementptr inbounds nuw i8, ptr %120, i32 %121
  %123 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  %124 = load i32, ptr %123, align 4
  %125 = load i32, ptr %11, align 4
  %126 = sub i32 %124, %125
  %127 = load i32, ptr %12, align 4
  %128 = call i32 @least(i32 noundef %127, i32 noundef %126)
  %129 = getelementptr inbounds nuw i8, ptr %122, i32 %128
  store ptr %129, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 4
  %130 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %131 = load ptr, ptr %130, align 4
  %132 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %133 = getelementptr inbounds nuw %struct.anon, ptr %132, i32 0, i32 1
  store ptr %131, ptr %133, align 4
  %134 = call align 4 ptr @llvm.threadlocal.address.p0(ptr align 4 @thread)
  %135 = getelementptr inbounds nuw %struct.anon, ptr %134, i32 0, i32 0
  store ptr %131, ptr %135, align 4
  ret void
}
define dso_local void @landfall_gc_add_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  store ptr %0, ptr %2, align 4
  call void @claim_heap()
  %3 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %4 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %5 = call ptr @with_room(ptr noundef %4, i32 noundef %3, i32 noundef 4)
  store ptr %5, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %6 = load ptr, ptr %2, align 4
  %7 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %8 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %9 = add i32 %8, 1
  store i32 %9, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %10 = getelementptr inbounds nuw ptr, ptr %7, i32 %8
  store ptr %6, ptr %10, align 4
  ret void
}
define internal ptr @with_room(ptr noundef %0, i32 noundef %1, i32 noundef %2) #0 {
  %4 = alloca i32, align 4
  %5 = alloca i32, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i8, align 1
  store i32 %2, ptr %4, align 4
  store i32 %1, ptr %5, align 4
  store ptr %0, ptr %6, align 4
  %8 = load ptr, ptr %6, align 4
  %9 = icmp ne ptr %8, null
  br i1 %9, label %10, label %22
10:
  %11 = load i32, ptr %5, align 4
  %12 = icmp uge i32 %11, 64
  br i1 %12, label %13, label %20
13:
  %14 = load i32, ptr %5, align 4
  %15 = load i32, ptr %5, align 4
  %16 = sub i32 %15, 1
  %17 = and i32 %14, %16
  %18 = icmp ne i32 %17, 0
  %19 = xor i1 %18, true
  br label %20
20:
  %21 = phi i1 [ false, %10 ], [ %19, %13 ]
  br label %22
22:
  %23 = phi i1 [ true, %3 ], [ %21, %20 ]
  %24 = zext i1 %23 to i8
  store i8 %24, ptr %7, align 1
  %25 = load i8, ptr %7, align 1, !range !7, !noundef !8
  %26 = trunc i8 %25 to i1
  br i1 %26, label %27, label %42
27:
  %28 = load i32, ptr %5, align 4
  %29 = icmp ult i32 %28, 64
  br i1 %29, label %30, label %31
30:
  br label %34
31:
  %32 = load i32, ptr %5, align 4
  %33 = mul i32 2, %32
  br label %34
34:
  %35 = phi i32 [ 64, %30 ], [ %33, %31 ]
  %36 = load i32, ptr %4, align 4
  %37 = mul i32 %35, %36
  %38 = load ptr, ptr %6, align 4
  %39 = call ptr @realloc(ptr noundef %38, i32 noundef %37) #11
  store ptr %39, ptr %6, align 4
  %40 = icmp ne ptr %39, null
  br i1 %40, label %42, label %41
41:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@") #10
  unreachable
42:
  %43 = load ptr, ptr %6, align 4
  ret ptr %43
}
define dso_local void @landfall_gc_remove_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  call void @claim_heap()
  %4 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  store i32 %4, ptr %3, align 4
  br label %5
5:
  %6 = load i32, ptr %3, align 4
  %7 = add i32 %6, -1
  store i32 %7, ptr %3, align 4
  %8 = icmp ugt i32 %6, 0
  br i1 %8, label %9, label %26
9:
  %10 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %11 = load i32, ptr %3, align 4
  %12 = getelementptr inbounds nuw ptr, ptr %10, i32 %11
  %13 = load ptr, ptr %12, align 4
  %14 = load ptr, ptr %2, align 4
  %15 = icmp eq ptr %13, %14
  br i1 %15, label %16, label %25
16:
  %17 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %18 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %19 = add i32 %18, -1
  store i32 %19, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 4
  %20 = getelementptr inbounds nuw ptr, ptr %17, i32 %19
  %21 = load ptr, ptr %20, align 4
  %22 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 4
  %23 = load i32, ptr %3, align 4
  %24 = getelementptr inbounds nuw ptr, ptr %22, i32 %23
  store ptr %21, ptr %24, align 4
  ret void
25:
  br label %5, !llvm.loop !17
26:
  call void @fail(ptr noundef @"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
}
define internal void @fail(ptr noundef %0, ptr noundef %1) #6 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca [4 x ptr], align 4
  %6 = alloca i32, align 4
  store ptr %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %7 = call i32 @fflush(ptr noundef null)
  store ptr @"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@", ptr %5, align 4
  %8 = getelementptr inbounds ptr, ptr %5, i32 1
  %9 = load ptr, ptr %4, align 4
  store ptr %9, ptr %8, align 4
  %10 = getelementptr inbounds ptr, ptr %5, i32 2
  %11 = load ptr, ptr %3, align 4
  store ptr %11, ptr %10, align 4
  %12 = getelementptr inbounds ptr, ptr %5, i32 3
  store ptr @"??_C@_01EEMJAFIK@?6?$AA@", ptr %12, align 4
  store i32 0, ptr %6, align 4
  br label %13
13:
  %14 = load i32, ptr %6, align 4
  %15 = icmp slt i32 %14, 4
  br i1 %15, label %16, label %25
16:
  %17 = call ptr @__acrt_iob_func(i32 noundef 2)
  %18 = load i32, ptr %6, align 4
  %19 = getelementptr inbounds [4 x ptr], ptr %5, i32 0, i32 %18
  %20 = load ptr, ptr %19, align 4
  %21 = call i32 @fputs(ptr noundef %20, ptr noundef %17)
  br label %22
22:
  %23 = load i32, ptr %6, align 4
  %24 = add nsw i32 %23, 1
  store i32 %24, ptr %6, align 4
  br label %13, !llvm.loop !18
25:
  %26 = call ptr @__acrt_iob_func(i32 noundef 2)
  %27 = call i32 @fflush(ptr noundef %26)
  call void @_Exit(i32 noundef 71) #10
  unreachable
}
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
define internal void @find_tables() #0 {
  %1 = alloca i32, align 4
  %2 = alloca i32, align 4
  store i32 0, ptr %1, align 4
  br label %3
3:
  %4 = load i32, ptr %1, align 4
  %5 = load i32, ptr @table_count, align 4
  %6 = icmp ult i32 %4, %5
  br i1 %6, label %7, label %24
7:
  %8 = load ptr, ptr @tables, align 4
  %9 = load i32, ptr %1, align 4
  %10 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 %9
  %11 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 0, i32 0
  %12 = getelementptr inbounds nuw %struct.Image, ptr %11, i32 0, i32 0
  %13 = load i32, ptr %12, align 4
  %14 = icmp ne i32 %13, 0
  %15 = xor i1 %14, true
  %16 = load ptr, ptr @tables, align 4
  %17 = load i32, ptr %1, align 4
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i32 %17
  %19 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 0, i32 3
  %20 = zext i1 %15 to i8
  store i8 %20, ptr %19, align 4
  br label %21
21:
  %22 = load i32, ptr %1, align 4
  %23 = add i32 %22, 1
  store i32 %23, ptr %1, align 4
  br label %3, !llvm.loop !19
24:
  call void @list_images()
  %25 = load i32, ptr @table_count, align 4
  store i32 %25, ptr %2, align 4
  br label %26
26:
  %27 = load i32, ptr %2, align 4
  %28 = add i32 %27, -1
  store i32 %28, ptr %2, align 4
  %29 = icmp ugt i32 %27, 0
  br i1 %29, label %30, label %40
30:
  %31 = load ptr, ptr @tables, align 4
  %32 = load i32, ptr %2, align 4
  %33 = getelementptr inbounds nuw %struct.Table, ptr %31, i32 %32
  %34 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 0, i32 3
  %35 = load i8, ptr %34, align 4, !range !7, !noundef !8
  %36 = trunc i8 %35 to i1
  br i1 %36, label %39, label %37
37:
  %38 = load i32, ptr %2, align 4
  call void @drop_table(i32 noundef %38)
  br label %39
39:
  br label %26, !llvm.loop !20
40:
  ret void
}
define internal ptr @index_object(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  %7 = alloca ptr, align 4
  %8 = alloca %struct.Site, align 4
  %9 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  %10 = load ptr, ptr %2, align 4
  %11 = getelementptr inbounds nuw %struct.MapHeader, ptr %10, i32 0, i32 0
  %12 = load i8, ptr %11, align 4
  %13 = zext i8 %12 to i32
  %14 = icmp ne i32 %13, 3
  br i1 %14, label %15, label %16
15:
  call void @fail(ptr noundef @"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
16:
  %17 = load ptr, ptr %2, align 4
  %18 = getelementptr inbounds %struct.MapHeader, ptr %17, i32 1
  store ptr %18, ptr %3, align 4
  %19 = load ptr, ptr %3, align 4
  %20 = load ptr, ptr %2, align 4
  %21 = getelementptr inbounds nuw %struct.MapHeader, ptr %20, i32 0, i32 2
  %22 = load i32, ptr %21, align 4
  %23 = getelementptr inbounds nuw %struct.MapFunction, ptr %19, i32 %22
  %24 = load ptr, ptr %2, align 4
  %25 = getelementptr inbounds nuw %struct.MapHeader, ptr %24, i32 0, i32 3
  %26 = load i32, ptr %25, align 4
  %27 = mul i32 8, %26
  %28 = getelementptr inbounds nuw i8, ptr %23, i32 %27
  store ptr %28, ptr %4, align 4
  store i32 0, ptr %5, align 4
  br label %29
29:
  %30 = load i32, ptr %5, align 4
  %31 = load ptr, ptr %2, align 4
  %32 = getelementptr inbounds nuw %struct.MapHeader, ptr %31, i32 0, i32 2
  %33 = load i32, ptr %32, align 4
  %34 = icmp ult i32 %30, %33
  br i1 %34, label %35, label %97
35:
  %36 = load ptr, ptr %3, align 4
  %37 = load i32, ptr %5, align 4
  %38 = getelementptr inbounds nuw %struct.MapFunction, ptr %36, i32 %37
  %39 = getelementptr inbounds nuw %struct.MapFunction, ptr %38, i32 0, i32 2
  %40 = load i64, ptr %39, align 8
  %41 = trunc i64 %40 to i32
  store i32 %41, ptr %6, align 4
  br label %42
42:
  %43 = load i32, ptr %6, align 4
  %44 = icmp ugt i32 %43, 0
  br i1 %44, label %45, label %93
45:
  %46 = load ptr, ptr %4, align 4
  store ptr %46, ptr %7, align 4
  %47 = load ptr, ptr %7, align 4
  %48 = call zeroext i1 @is_safepoint(ptr noundef %47)
  br i1 %48, label %49, label %70
49:
  %50 = load i32, ptr @site_count, align 4
  %51 = load ptr, ptr @sites, align 4
  %52 = call ptr @with_room(ptr noundef %51, i32 noundef %50, i32 noundef 8)
  store ptr %52, ptr @sites, align 4
  %53 = load ptr, ptr @sites, align 4
  %54 = load i32, ptr @site_count, align 4
  %55 = add i32 %54, 1
  store i32 %55, ptr @site_count, align 4
  %56 = getelementptr inbounds nuw %struct.Site, ptr %53, i32 %54
  %57 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 0
  %58 = load ptr, ptr %3, align 4
  %59 = load i32, ptr %5, align 4
  %60 = getelementptr inbounds nuw %struct.MapFunction, ptr %58, i32 %59
  %61 = getelementptr inbounds nuw %struct.MapFunction, ptr %60, i32 0, i32 0
  %62 = load i64, ptr %61, align 8
  %63 = trunc i64 %62 to i32
  %64 = load ptr, ptr %7, align 4
  %65 = getelementptr inbounds nuw %struct.Record, ptr %64, i32 0, i32 1
  %66 = load i32, ptr %65, align 8
  %67 = add i32 %63, %66
  store i32 %67, ptr %57, align 4
  %68 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 1
  %69 = load ptr, ptr %7, align 4
  store ptr %69, ptr %68, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %56, ptr align 4 %8, i32 8, i1 false)
  br label %70
70:
  %71 = load ptr, ptr %7, align 4
  %72 = getelementptr inbounds nuw %struct.Record, ptr %71, i32 0, i32 3
  %73 = load i16, ptr %72, align 2
  %74 = zext i16 %73 to i32
  %75 = mul i32 %74, 12
  %76 = add i32 16, %75
  %77 = call i32 @padded(i32 noundef %76)
  %78 = load ptr, ptr %4, align 4
  %79 = getelementptr inbounds nuw i8, ptr %78, i32 %77
  store ptr %79, ptr %4, align 4
  %80 = load ptr, ptr %4, align 4
  %81 = getelementptr inbounds i16, ptr %80, i32 1
  %82 = load i16, ptr %81, align 2
  %83 = zext i16 %82 to i32
  store i32 %83, ptr %9, align 4
  %84 = load i32, ptr %9, align 4
  %85 = mul i32 4, %84
  %86 = add i32 4, %85
  %87 = call i32 @padded(i32 noundef %86)
  %88 = load ptr, ptr %4, align 4
  %89 = getelementptr inbounds nuw i8, ptr %88, i32 %87
  store ptr %89, ptr %4, align 4
  br label %90
90:
  %91 = load i32, ptr %6, align 4
  %92 = add i32 %91, -1
  store i32 %92, ptr %6, align 4
  br label %42, !llvm.loop !21
93:
  br label %94
94:
  %95 = load i32, ptr %5, align 4
  %96 = add i32 %95, 1
  store i32 %96, ptr %5, align 4
  br label %29, !llvm.loop !22
97:
  %98 = load ptr, ptr %4, align 4
  ret ptr %98
}
declare dso_local void @qsort(ptr noundef, i32 noundef, i32 noundef, ptr noundef) #3
define internal i32 @compare_sites(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca i32, align 4
  %6 = alloca i32, align 4
  store ptr %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %7 = load ptr, ptr %4, align 4
  %8 = getelementptr inbounds nuw %struct.Site, ptr %7, i32 0, i32 0
  %9 = load i32, ptr %8, align 4
  store i32 %9, ptr %5, align 4
  %10 = load ptr, ptr %3, align 4
  %11 = getelementptr inbounds nuw %struct.Site, ptr %10, i32 0, i32 0
  %12 = load i32, ptr %11, align 4
  store i32 %12, ptr %6, align 4
  %13 = load i32, ptr %5, align 4
  %14 = load i32, ptr %6, align 4
  %15 = icmp ugt i32 %13, %14
  %16 = zext i1 %15 to i32
  %17 = load i32, ptr %5, align 4
  %18 = load i32, ptr %6, align 4
  %19 = icmp ult i32 %17, %18
  %20 = zext i1 %19 to i32
  %21 = sub nsw i32 %16, %20
  ret i32 %21
}
define internal void @list_images() #0 {
  %1 = alloca i32, align 4
  %2 = alloca i32, align 4
  br label %3
3:
  %4 = load i32, ptr @list_images.room, align 4
  %5 = load ptr, ptr @list_images.modules, align 4
  %6 = call x86_stdcallcc ptr @"\01_GetCurrentProcess@0"()
  %7 = call x86_stdcallcc i32 @"\01_K32EnumProcessModules@16"(ptr noundef %6, ptr noundef %5, i32 noundef %4, ptr noundef %1)
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %10, label %9
9:
  call void @fail(ptr noundef @"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
10:
  %11 = load i32, ptr %1, align 4
  %12 = load i32, ptr @list_images.room, align 4
  %13 = icmp ule i32 %11, %12
  br i1 %13, label %14, label %15
14:
  br label %22
15:
  %16 = load i32, ptr %1, align 4
  store i32 %16, ptr @list_images.room, align 4
  %17 = load ptr, ptr @list_images.modules, align 4
  %18 = call ptr @realloc(ptr noundef %17, i32 noundef %16) #11
  store ptr %18, ptr @list_images.modules, align 4
  %19 = icmp ne ptr %18, null
  br i1 %19, label %21, label %20
20:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@") #10
  unreachable
21:
  br label %3
22:
  store i32 0, ptr %2, align 4
  br label %23
23:
  %24 = load i32, ptr %2, align 4
  %25 = load i32, ptr %1, align 4
  %26 = udiv i32 %25, 4
  %27 = icmp ult i32 %24, %26
  br i1 %27, label %28, label %36
28:
  %29 = load ptr, ptr @list_images.modules, align 4
  %30 = load i32, ptr %2, align 4
  %31 = getelementptr inbounds nuw ptr, ptr %29, i32 %30
  %32 = load ptr, ptr %31, align 4
  call void @visit_module(ptr noundef %32)
  br label %33
33:
  %34 = load i32, ptr %2, align 4
  %35 = add i32 %34, 1
  store i32 %35, ptr %2, align 4
  br label %23, !llvm.loop !23
36:
  ret void
}
declare dso_local x86_stdcallcc i32 @"\01_K32EnumProcessModules@16"(ptr noundef, ptr noundef, i32 noundef, ptr noundef) #3
declare dllimport x86_stdcallcc ptr @"\01_GetCurrentProcess@0"() #3
declare dso_local ptr @realloc(ptr noundef, i32 noundef) #7
define internal void @visit_module(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca ptr, align 4
  %4 = alloca %struct.Image, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  %7 = load ptr, ptr %2, align 4
  %8 = load ptr, ptr %2, align 4
  %9 = getelementptr inbounds nuw %struct._IMAGE_DOS_HEADER, ptr %8, i32 0, i32 18
  %10 = load i32, ptr %9, align 2
  %11 = getelementptr inbounds i8, ptr %7, i32 %10
  store ptr %11, ptr %3, align 4
  %12 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 0
  %13 = load ptr, ptr %2, align 4
  %14 = ptrtoint ptr %13 to i32
  store i32 %14, ptr %12, align 4
  %15 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 1
  %16 = load ptr, ptr %3, align 4
  %17 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS, ptr %16, i32 0, i32 1
  %18 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %17, i32 0, i32 2
  %19 = load i32, ptr %18, align 4
  %20 = load ptr, ptr %3, align 4
  %21 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS, ptr %20, i32 0, i32 2
  %22 = getelementptr inbounds nuw %struct._IMAGE_OPTIONAL_HEADER, ptr %21, i32 0, i32 3
  %23 = load i32, ptr %22, align 4
  %24 = add i32 %19, %23
  store i32 %24, ptr %15, align 4
  %25 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 0
  %26 = load i32, ptr %25, align 4
  %27 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 1
  %28 = load i32, ptr %27, align 4
  %29 = call zeroext i1 @is_known_image(i32 %26, i32 %28)
  br i1 %29, label %30, label %31
30:
  br label %83
31:
  %32 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 0
  %33 = load i32, ptr %32, align 4
  %34 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 1
  %35 = load i32, ptr %34, align 4
  call void @add_table(i32 %33, i32 %35, ptr noundef null, i32 noundef 0)
  %36 = load ptr, ptr %3, align 4
  %37 = ptrtoint ptr %36 to i32
  %38 = add i32 %37, 24
  %39 = load ptr, ptr %3, align 4
  %40 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS, ptr %39, i32 0, i32 1
  %41 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %40, i32 0, i32 5
  %42 = load i16, ptr %41, align 4
  %43 = zext i16 %42 to i32
  %44 = add i32 %38, %43
  %45 = inttoptr i32 %44 to ptr
  store ptr %45, ptr %5, align 4
  store i32 0, ptr %6, align 4
  br label %46
46:
  %47 = load i32, ptr %6, align 4
  %48 = load ptr, ptr %3, align 4
  %49 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS, ptr %48, i32 0, i32 1
  %50 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %49, i32 0, i32 1
  %51 = load i16, ptr %50, align 2
  %52 = zext i16 %51 to i32
  %53 = icmp ult i32 %47, %52
  br i1 %53, label %54, label %83
54:
  %55 = load ptr, ptr %5, align 4
  %56 = load i32, ptr %6, align 4
  %57 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %55, i32 %56
  %58 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %57, i32 0, i32 0
  %59 = getelementptr inbounds [8 x i8], ptr %58, i32 0, i32 0
  %60 = call i32 @memcmp(ptr noundef %59, ptr noundef @"??_C@_08KKMEAJCK@?4llvm_st?$AA@", i32 noundef 8)
  %61 = icmp ne i32 %60, 0
  br i1 %61, label %79, label %62
62:
  %63 = load ptr, ptr %5, align 4
  %64 = load i32, ptr %6, align 4
  %65 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %63, i32 %64
  %66 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %65, i32 0, i32 1
  %67 = load i32, ptr %66, align 4
  %68 = load ptr, ptr %2, align 4
  %69 = load ptr, ptr %5, align 4
  %70 = load i32, ptr %6, align 4
  %71 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %69, i32 %70
  %72 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %71, i32 0, i32 2
  %73 = load i32, ptr %72, align 4
  %74 = getelementptr inbounds nuw i8, ptr %68, i32 %73
  %75 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 0
  %76 = load i32, ptr %75, align 4
  %77 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 1
  %78 = load i32, ptr %77, align 4
  call void @add_table(i32 %76, i32 %78, ptr noundef %74, i32 noundef %67)
  br label %79
79:
  br label %80
80:
  %81 = load i32, ptr %6, align 4
  %82 = add i32 %81, 1
  store i32 %82, ptr %6, align 4
  br label %46, !llvm.loop !24
83:
  ret void
}
define internal zeroext i1 @is_known_image(i32 %0, i32 %1) #0 {
  %3 = alloca %struct.Image, align 4
  %4 = alloca i8, align 1
  %5 = alloca i32, align 4
  %6 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 0
  store i32 %0, ptr %6, align 4
  %7 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 1
  store i32 %1, ptr %7, align 4
  store i8 0, ptr %4, align 1
  store i32 0, ptr %5, align 4
  br label %8
8:
  %9 = load i32, ptr %5, align 4
  %10 = load i32, ptr @table_count, align 4
  %11 = icmp ult i32 %9, %10
  br i1 %11, label %12, label %41
12:
  %13 = load ptr, ptr @tables, align 4
  %14 = load i32, ptr %5, align 4
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i32 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 0
  %17 = getelementptr inbounds nuw %struct.Image, ptr %16, i32 0, i32 0
  %18 = load i32, ptr %17, align 4
  %19 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 0
  %20 = load i32, ptr %19, align 4
  %21 = icmp eq i32 %18, %20
  br i1 %21, label %22, label %37
22:
  %23 = load ptr, ptr @tables, align 4
  %24 = load i32, ptr %5, align 4
  %25 = getelementptr inbounds nuw %struct.Table, ptr %23, i32 %24
  %26 = getelementptr inbounds nuw %struct.Table, ptr %25, i32 0, i32 0
  %27 = getelementptr inbounds nuw %struct.Image, ptr %26, i32 0, i32 1
  %28 = load i32, ptr %27, align 4
  %29 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 1
  %30 = load i32, ptr %29, align 4
  %31 = icmp eq i32 %28, %30
  br i1 %31, label %32, label %37
32:
  %33 = load ptr, ptr @tables, align 4
  %34 = load i32, ptr %5, align 4
  %35 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 %34
  %36 = getelementptr inbounds nuw %struct.Table, ptr %35, i32 0, i32 3
  store i8 1, ptr %36, align 4
  store i8 1, ptr %4, align 1
  br label %37
37:
  br label %38
38:
  %39 = load i32, ptr %5, align 4
  %40 = add i32 %39, 1
  store i32 %40, ptr %5, align 4
  br label %8, !llvm.loop !25
41:
  %42 = load i8, ptr %4, align 1, !range !7, !noundef !8
  %43 = trunc i8 %42 to i1
  ret i1 %43
}
declare dso_local i32 @memcmp(ptr noundef, ptr noundef, i32 noundef) #3
define internal zeroext i1 @is_safepoint(ptr noundef %0) #0 {
  %2 = alloca i1, align 1
  %3 = alloca ptr, align 4
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  store i32 0, ptr %4, align 4
  br label %5
5:
  %6 = load i32, ptr %4, align 4
  %7 = icmp slt i32 %6, 3
  br i1 %7, label %8, label %29
8:
  %9 = load i32, ptr %4, align 4
  %10 = load ptr, ptr %3, align 4
  %11 = getelementptr inbounds nuw %struct.Record, ptr %10, i32 0, i32 3
  %12 = load i16, ptr %11, align 2
  %13 = zext i16 %12 to i32
  %14 = icmp sge i32 %9, %13
  br i1 %14, label %24, label %15
15:
  %16 = load ptr, ptr %3, align 4
  %17 = getelementptr inbounds nuw %struct.Record, ptr %16, i32 0, i32 4
  %18 = load i32, ptr %4, align 4
  %19 = getelementptr inbounds [0 x %struct.Location], ptr %17, i32 0, i32 %18
  %20 = getelementptr inbounds nuw %struct.Location, ptr %19, i32 0, i32 0
  %21 = load i8, ptr %20, align 4
  %22 = zext i8 %21 to i32
  %23 = icmp ne i32 %22, 4
  br i1 %23, label %24, label %25
24:
  store i1 false, ptr %2, align 1
  br label %30
25:
  br label %26
26:
  %27 = load i32, ptr %4, align 4
  %28 = add nsw i32 %27, 1
  store i32 %28, ptr %4, align 4
  br label %5, !llvm.loop !26
29:
  store i1 true, ptr %2, align 1
  br label %30
30:
  %31 = load i1, ptr %2, align 1
  ret i1 %31
}
define internal i32 @padded(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load i32, ptr %2, align 4
  %4 = add i32 %3, 7
  %5 = and i32 %4, -8
  ret i32 %5
}
define internal i32 @least(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %1, ptr %3, align 4
  store i32 %0, ptr %4, align 4
  %5 = load i32, ptr %4, align 4
  %6 = load i32, ptr %3, align 4
  %7 = icmp ult i32 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i32, ptr %4, align 4
  br label %12
10:
  %11 = load i32, ptr %3, align 4
  br label %12
12:
  %13 = phi i32 [ %9, %8 ], [ %11, %10 ]
  ret i32 %13
}
define internal i32 @setting(ptr noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 4
  %7 = load ptr, ptr %3, align 4
  %8 = call ptr @getenv(ptr noundef %7)
  store ptr %8, ptr %4, align 4
  %9 = load ptr, ptr %4, align 4
  %10 = icmp ne ptr %9, null
  br i1 %10, label %12, label %11
11:
  store i32 0, ptr %2, align 4
  br label %28
12:
  %13 = load ptr, ptr %4, align 4
  %14 = call i32 @strtoul(ptr noundef %13, ptr noundef %5, i32 noundef 10)
  store i32 %14, ptr %6, align 4
  %15 = load ptr, ptr %5, align 4
  %16 = load i8, ptr %15, align 1
  %17 = sext i8 %16 to i32
  %18 = icmp ne i32 %17, 0
  br i1 %18, label %24, label %19
19:
  %20 = load ptr, ptr %4, align 4
  %21 = load i8, ptr %20, align 1
  %22 = sext i8 %21 to i32
  %23 = icmp eq i32 %22, 45
  br i1 %23, label %24, label %26
24:
  %25 = load ptr, ptr %3, align 4
  call void @fail(ptr noundef %25, ptr noundef @"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@") #10
  unreachable
26:
  %27 = load i32, ptr %6, align 4
  store i32 %27, ptr %2, align 4
  br label %28
28:
  %29 = load i32, ptr %2, align 4
  ret i32 %29
}
declare dso_local ptr @getenv(ptr noundef) #3
declare dso_local i32 @strtoul(ptr noundef, ptr noundef, i32 noundef) #3
define internal i64 @next_space(i32 noundef %0) #0 {
  %2 = alloca %struct.Space, align 4
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  %5 = alloca %struct.Space, align 4
  %6 = alloca i32, align 4
  %7 = alloca %struct.Space, align 4
  store i32 %0, ptr %3, align 4
  %8 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %9 = icmp ne i32 %8, 0
  %10 = zext i1 %9 to i64
  %11 = select i1 %9, i32 65536, i32 8388608
  store i32 %11, ptr %4, align 4
  br label %12
12:
  %13 = load i32, ptr %4, align 4
  %14 = udiv i32 %13, 2
  %15 = load i32, ptr %3, align 4
  %16 = icmp ult i32 %14, %15
  br i1 %16, label %17, label %20
17:
  %18 = load i32, ptr %4, align 4
  %19 = icmp ule i32 %18, 1073741823
  br label %20
20:
  %21 = phi i1 [ false, %12 ], [ %19, %17 ]
  br i1 %21, label %22, label %25
22:
  %23 = load i32, ptr %4, align 4
  %24 = mul i32 %23, 2
  store i32 %24, ptr %4, align 4
  br label %12, !llvm.loop !27
25:
  %26 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 4
  %27 = load i32, ptr %3, align 4
  %28 = load i32, ptr %4, align 4
  %29 = call i32 @greatest(i32 noundef %28, i32 noundef %27)
  %30 = icmp uge i32 %26, %29
  br i1 %30, label %31, label %39
31:
  %32 = load i32, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 4
  %33 = udiv i32 %32, 4
  %34 = load i32, ptr %4, align 4
  %35 = icmp ule i32 %33, %34
  br i1 %35, label %36, label %39
36:
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %2, ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 8, i1 false)
  %37 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  store ptr null, ptr %37, align 4
  %38 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  store i32 0, ptr %38, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), ptr align 4 %5, i32 8, i1 false)
  br label %75
39:
  call void @release(ptr noundef getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2))
  %40 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %41 = load i32, ptr %4, align 4
  %42 = load i32, ptr %3, align 4
  %43 = icmp uge i32 %41, %42
  br i1 %43, label %44, label %47
44:
  %45 = load i32, ptr %4, align 4
  %46 = call ptr @map_pages(i32 noundef %45)
  br label %48
47:
  br label %48
48:
  %49 = phi ptr [ %46, %44 ], [ null, %47 ]
  store ptr %49, ptr %40, align 4
  %50 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 1
  %51 = load i32, ptr %4, align 4
  store i32 %51, ptr %50, align 4
  %52 = load i32, ptr %3, align 4
  %53 = load i32, ptr %3, align 4
  %54 = udiv i32 %53, 8
  %55 = add i32 %52, %54
  store i32 %55, ptr %6, align 4
  %56 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %57 = load ptr, ptr %56, align 4
  %58 = icmp ne ptr %57, null
  br i1 %58, label %69, label %59
59:
  %60 = load i32, ptr %6, align 4
  %61 = load i32, ptr %3, align 4
  %62 = icmp uge i32 %60, %61
  br i1 %62, label %63, label %69
63:
  %64 = getelementptr inbounds nuw %struct.Space, ptr %7, i32 0, i32 0
  %65 = load i32, ptr %6, align 4
  %66 = call ptr @map_pages(i32 noundef %65)
  store ptr %66, ptr %64, align 4
  %67 = getelementptr inbounds nuw %struct.Space, ptr %7, i32 0, i32 1
  %68 = load i32, ptr %6, align 4
  store i32 %68, ptr %67, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %2, ptr align 4 %7, i32 8, i1 false)
  br label %69
69:
  %70 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %71 = load ptr, ptr %70, align 4
  %72 = icmp ne ptr %71, null
  br i1 %72, label %74, label %73
73:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@") #10
  unreachable
74:
  br label %75
75:
  %76 = load i64, ptr %2, align 4
  ret i64 %76
}
define internal ptr @forward(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca %struct.Header, align 4
  store ptr %1, ptr %4, align 4
  store ptr %0, ptr %5, align 4
  %11 = load ptr, ptr %4, align 4
  store ptr %11, ptr %6, align 4
  %12 = load ptr, ptr %5, align 4
  %13 = load ptr, ptr %6, align 4
  %14 = getelementptr inbounds nuw %struct.Copying, ptr %13, i32 0, i32 0
  %15 = getelementptr inbounds nuw %struct.Space, ptr %14, i32 0, i32 0
  %16 = load ptr, ptr %15, align 4
  %17 = getelementptr inbounds nuw %struct.Space, ptr %14, i32 0, i32 1
  %18 = load i32, ptr %17, align 4
  %19 = call zeroext i1 @holds(ptr %16, i32 %18, ptr noundef %12)
  br i1 %19, label %45, label %20
20:
  store i32 0, ptr %7, align 4
  br label %21
21:
  %22 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %23 = icmp ne i32 %22, 0
  br i1 %23, label %24, label %27
24:
  %25 = load i32, ptr %7, align 4
  %26 = icmp slt i32 %25, 8
  br label %27
27:
  %28 = phi i1 [ false, %21 ], [ %26, %24 ]
  br i1 %28, label %29, label %43
29:
  %30 = load ptr, ptr %5, align 4
  %31 = load i32, ptr %7, align 4
  %32 = getelementptr inbounds [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i32 0, i32 %31
  %33 = getelementptr inbounds nuw %struct.Space, ptr %32, i32 0, i32 0
  %34 = load ptr, ptr %33, align 4
  %35 = getelementptr inbounds nuw %struct.Space, ptr %32, i32 0, i32 1
  %36 = load i32, ptr %35, align 4
  %37 = call zeroext i1 @holds(ptr %34, i32 %36, ptr noundef %30)
  br i1 %37, label %38, label %39
38:
  call void @fail(ptr noundef @"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
39:
  br label %40
40:
  %41 = load i32, ptr %7, align 4
  %42 = add nsw i32 %41, 1
  store i32 %42, ptr %7, align 4
  br label %21, !llvm.loop !28
43:
  %44 = load ptr, ptr %5, align 4
  store ptr %44, ptr %3, align 4
  br label %93
45:
  %46 = load ptr, ptr %5, align 4
  %47 = getelementptr inbounds %struct.Header, ptr %46, i32 -1
  store ptr %47, ptr %8, align 4
  %48 = load ptr, ptr %8, align 4
  %49 = getelementptr inbounds nuw %struct.Header, ptr %48, i32 0, i32 1
  %50 = load i32, ptr %49, align 4
  %51 = icmp ne i32 %50, 0
  br i1 %51, label %52, label %89
52:
  %53 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %54 = icmp ne i32 %53, 0
  br i1 %54, label %55, label %69
55:
  %56 = load ptr, ptr %6, align 4
  %57 = getelementptr inbounds nuw %struct.Copying, ptr %56, i32 0, i32 2
  %58 = load i32, ptr %57, align 4
  %59 = add i32 %58, 1
  store i32 %59, ptr %57, align 4
  %60 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %61 = add i32 %58, %60
  %62 = urem i32 %61, 3
  %63 = icmp ne i32 %62, 0
  br i1 %63, label %64, label %69
64:
  %65 = load ptr, ptr %6, align 4
  %66 = getelementptr inbounds nuw %struct.Copying, ptr %65, i32 0, i32 1
  %67 = load ptr, ptr %66, align 4
  %68 = getelementptr inbounds i8, ptr %67, i32 8
  store ptr %68, ptr %66, align 4
  br label %69
69:
  %70 = load ptr, ptr %6, align 4
  %71 = getelementptr inbounds nuw %struct.Copying, ptr %70, i32 0, i32 1
  %72 = load ptr, ptr %71, align 4
  %73 = load ptr, ptr %8, align 4
  %74 = load ptr, ptr %8, align 4
  %75 = getelementptr inbounds nuw %struct.Header, ptr %74, i32 0, i32 1
  %76 = load i32, ptr %75, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %72, ptr align 4 %73, i32 %76, i1 false)
  store ptr %72, ptr %9, align 4
  %77 = load ptr, ptr %8, align 4
  %78 = getelementptr inbounds nuw %struct.Header, ptr %77, i32 0, i32 1
  %79 = load i32, ptr %78, align 4
  %80 = load ptr, ptr %6, align 4
  %81 = getelementptr inbounds nuw %struct.Copying, ptr %80, i32 0, i32 1
  %82 = load ptr, ptr %81, align 4
  %83 = getelementptr inbounds nuw i8, ptr %82, i32 %79
  store ptr %83, ptr %81, align 4
  %84 = load ptr, ptr %8, align 4
  %85 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 0
  %86 = load ptr, ptr %9, align 4
  %87 = getelementptr inbounds %struct.Header, ptr %86, i32 1
  store ptr %87, ptr %85, align 4
  %88 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 1
  store i32 0, ptr %88, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %84, ptr align 4 %10, i32 8, i1 false)
  br label %89
89:
  %90 = load ptr, ptr %8, align 4
  %91 = getelementptr inbounds nuw %struct.Header, ptr %90, i32 0, i32 0
  %92 = load ptr, ptr %91, align 4
  store ptr %92, ptr %3, align 4
  br label %93
93:
  %94 = load ptr, ptr %3, align 4
  ret ptr %94
}
define internal void @forward_fields(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  store ptr %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %9 = load ptr, ptr %4, align 4
  %10 = getelementptr inbounds %struct.Header, ptr %9, i32 1
  store ptr %10, ptr %5, align 4
  %11 = load ptr, ptr %4, align 4
  %12 = load ptr, ptr %4, align 4
  %13 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 1
  %14 = load i32, ptr %13, align 4
  %15 = getelementptr inbounds nuw i8, ptr %11, i32 %14
  store ptr %15, ptr %6, align 4
  %16 = load ptr, ptr %4, align 4
  %17 = getelementptr inbounds nuw %struct.Header, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 4
  store ptr %18, ptr %7, align 4
  store ptr @"??_C@_00CNPNBAHC@?$AA@", ptr %8, align 4
  br label %19
19:
  %20 = load ptr, ptr %5, align 4
  %21 = load ptr, ptr %6, align 4
  %22 = icmp ult ptr %20, %21
  br i1 %22, label %23, label %61
23:
  %24 = load ptr, ptr %7, align 4
  %25 = load i8, ptr %24, align 1
  %26 = sext i8 %25 to i32
  %27 = icmp eq i32 %26, 42
  br i1 %27, label %28, label %31
28:
  %29 = load ptr, ptr %7, align 4
  %30 = getelementptr inbounds nuw i8, ptr %29, i32 1
  store ptr %30, ptr %7, align 4
  store ptr %30, ptr %8, align 4
  br label %31
31:
  %32 = load ptr, ptr %7, align 4
  %33 = load i8, ptr %32, align 1
  %34 = icmp ne i8 %33, 0
  br i1 %34, label %37, label %35
35:
  %36 = load ptr, ptr %8, align 4
  store ptr %36, ptr %7, align 4
  br label %37
37:
  %38 = load ptr, ptr %7, align 4
  %39 = load i8, ptr %38, align 1
  %40 = icmp ne i8 %39, 0
  br i1 %40, label %42, label %41
41:
  br label %61
42:
  %43 = load ptr, ptr %7, align 4
  %44 = getelementptr inbounds nuw i8, ptr %43, i32 1
  store ptr %44, ptr %7, align 4
  %45 = load i8, ptr %43, align 1
  %46 = sext i8 %45 to i32
  %47 = icmp eq i32 %46, 114
  br i1 %47, label %48, label %58
48:
  %49 = load ptr, ptr %5, align 4
  %50 = load ptr, ptr %49, align 4
  %51 = icmp ne ptr %50, null
  br i1 %51, label %52, label %58
52:
  %53 = load ptr, ptr %3, align 4
  %54 = load ptr, ptr %5, align 4
  %55 = load ptr, ptr %54, align 4
  %56 = call ptr @forward(ptr noundef %55, ptr noundef %53)
  %57 = load ptr, ptr %5, align 4
  store ptr %56, ptr %57, align 4
  br label %58
58:
  %59 = load ptr, ptr %5, align 4
  %60 = getelementptr inbounds nuw ptr, ptr %59, i32 1
  store ptr %60, ptr %5, align 4
  br label %19, !llvm.loop !29
61:
  ret void
}
define internal void @retire(ptr %0, i32 %1) #0 {
  %3 = alloca %struct.Space, align 4
  %4 = alloca ptr, align 4
  %5 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr %0, ptr %5, align 4
  %6 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i32 %1, ptr %6, align 4
  %7 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %9, label %13
9:
  %10 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 4
  %11 = urem i32 %10, 8
  %12 = getelementptr inbounds nuw [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i32 0, i32 %11
  br label %14
13:
  br label %14
14:
  %15 = phi ptr [ %12, %9 ], [ getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), %13 ]
  store ptr %15, ptr %4, align 4
  %16 = load ptr, ptr %4, align 4
  call void @release(ptr noundef %16)
  %17 = load ptr, ptr %4, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %17, ptr align 4 %3, i32 8, i1 false)
  %18 = load i32, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 4
  %19 = icmp ne i32 %18, 0
  br i1 %19, label %20, label %29
20:
  %21 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %22 = load ptr, ptr %21, align 4
  %23 = icmp ne ptr %22, null
  br i1 %23, label %24, label %29
24:
  %25 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  %26 = load i32, ptr %25, align 4
  %27 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %28 = load ptr, ptr %27, align 4
  call void @revoke_pages(ptr noundef %28, i32 noundef %26)
  br label %29
29:
  ret void
}
define internal i32 @greatest(i32 noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca i32, align 4
  store i32 %1, ptr %3, align 4
  store i32 %0, ptr %4, align 4
  %5 = load i32, ptr %4, align 4
  %6 = load i32, ptr %3, align 4
  %7 = icmp ugt i32 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i32, ptr %4, align 4
  br label %12
10:
  %11 = load i32, ptr %3, align 4
  br label %12
12:
  %13 = phi i32 [ %9, %8 ], [ %11, %10 ]
  ret i32 %13
}
define internal void @release(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca %struct.Space, align 4
  store ptr %0, ptr %2, align 4
  %4 = load ptr, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 4
  %7 = icmp ne ptr %6, null
  br i1 %7, label %8, label %15
8:
  %9 = load ptr, ptr %2, align 4
  %10 = getelementptr inbounds nuw %struct.Space, ptr %9, i32 0, i32 1
  %11 = load i32, ptr %10, align 4
  %12 = load ptr, ptr %2, align 4
  %13 = getelementptr inbounds nuw %struct.Space, ptr %12, i32 0, i32 0
  %14 = load ptr, ptr %13, align 4
  call void @unmap_pages(ptr noundef %14, i32 noundef %11)
  br label %15
15:
  %16 = load ptr, ptr %2, align 4
  %17 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr null, ptr %17, align 4
  %18 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i32 0, ptr %18, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %16, ptr align 4 %3, i32 8, i1 false)
  ret void
}
define internal ptr @map_pages(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  store i32 %0, ptr %2, align 4
  %3 = load i32, ptr %2, align 4
  %4 = call x86_stdcallcc ptr @"\01_VirtualAlloc@16"(ptr noundef null, i32 noundef %3, i32 noundef 12288, i32 noundef 4)
  ret ptr %4
}
define internal void @unmap_pages(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load ptr, ptr %4, align 4
  %7 = call x86_stdcallcc i32 @"\01_VirtualFree@12"(ptr noundef %6, i32 noundef 0, i32 noundef 32768)
  ret void
}
declare dllimport x86_stdcallcc i32 @"\01_VirtualFree@12"(ptr noundef, i32 noundef, i32 noundef) #3
declare dllimport x86_stdcallcc ptr @"\01_VirtualAlloc@16"(ptr noundef, i32 noundef, i32 noundef, i32 noundef) #3
define internal zeroext i1 @holds(ptr %0, i32 %1, ptr noundef %2) #0 {
  %4 = alloca %struct.Space, align 4
  %5 = alloca ptr, align 4
  %6 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  store ptr %0, ptr %6, align 4
  %7 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 1
  store i32 %1, ptr %7, align 4
  store ptr %2, ptr %5, align 4
  %8 = load ptr, ptr %5, align 4
  %9 = ptrtoint ptr %8 to i32
  %10 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %11 = load ptr, ptr %10, align 4
  %12 = ptrtoint ptr %11 to i32
  %13 = sub i32 %9, %12
  %14 = sub i32 %13, 1
  %15 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 1
  %16 = load i32, ptr %15, align 4
  %17 = icmp ult i32 %14, %16
  ret i1 %17
}
define internal void @revoke_pages(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = load ptr, ptr %4, align 4
  %7 = call x86_stdcallcc i32 @"\01_VirtualFree@12"(ptr noundef %6, i32 noundef %5, i32 noundef 16384)
  ret void
}
declare dso_local i32 @fflush(ptr noundef) #3
declare dso_local i32 @fputs(ptr noundef, ptr noundef) #3
declare dllimport ptr @__acrt_iob_func(i32 noundef) #3
declare dso_local void @_Exit(i32 noundef) #8
declare dllimport x86_stdcallcc void @"\01_GetCurrentThreadStackLimits@8"(ptr noundef, ptr noundef) #3
declare ptr @llvm.frameaddress.p0(i32 immarg) #9
define internal void @gather(ptr noundef %0, ptr noundef %1, i32 noundef %2) #0 {
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca ptr, align 4
  %8 = alloca ptr, align 4
  %9 = alloca ptr, align 4
  %10 = alloca ptr, align 4
  %11 = alloca ptr, align 4
  %12 = alloca ptr, align 4
  %13 = alloca ptr, align 4
  %14 = alloca i32, align 4
  %15 = alloca ptr, align 4
  store i32 %2, ptr %4, align 4
  store ptr %1, ptr %5, align 4
  store ptr %0, ptr %6, align 4
  %16 = load i32, ptr %4, align 4
  %17 = call ptr @find_record(i32 noundef %16)
  store ptr %17, ptr %7, align 4
  %18 = load ptr, ptr %7, align 4
  %19 = icmp ne ptr %18, null
  br i1 %19, label %21, label %20
20:
  br label %111
21:
  %22 = load ptr, ptr %7, align 4
  %23 = getelementptr inbounds nuw %struct.Record, ptr %22, i32 0, i32 4
  %24 = getelementptr inbounds [0 x %struct.Location], ptr %23, i32 0, i32 0
  %25 = getelementptr inbounds %struct.Location, ptr %24, i32 3
  store ptr %25, ptr %8, align 4
  %26 = load ptr, ptr %7, align 4
  %27 = getelementptr inbounds nuw %struct.Record, ptr %26, i32 0, i32 4
  %28 = getelementptr inbounds [0 x %struct.Location], ptr %27, i32 0, i32 0
  %29 = load ptr, ptr %7, align 4
  %30 = getelementptr inbounds nuw %struct.Record, ptr %29, i32 0, i32 3
  %31 = load i16, ptr %30, align 2
  %32 = zext i16 %31 to i32
  %33 = getelementptr inbounds %struct.Location, ptr %28, i32 %32
  store ptr %33, ptr %9, align 4
  %34 = load ptr, ptr %8, align 4
  %35 = getelementptr inbounds %struct.Location, ptr %34, i32 -1
  %36 = getelementptr inbounds nuw %struct.Location, ptr %35, i32 0, i32 5
  %37 = load i32, ptr %36, align 4
  %38 = load ptr, ptr %8, align 4
  %39 = getelementptr inbounds %struct.Location, ptr %38, i32 %37
  store ptr %39, ptr %8, align 4
  br label %40
40:
  %41 = load ptr, ptr %8, align 4
  %42 = load ptr, ptr %9, align 4
  %43 = icmp ult ptr %41, %42
  br i1 %43, label %44, label %111
44:
  %45 = load ptr, ptr %8, align 4
  %46 = getelementptr inbounds nuw %struct.Location, ptr %45, i32 1
  store ptr %46, ptr %8, align 4
  store ptr %45, ptr %10, align 4
  %47 = load ptr, ptr %10, align 4
  %48 = getelementptr inbounds nuw %struct.Location, ptr %47, i32 0, i32 0
  %49 = load i8, ptr %48, align 4
  %50 = zext i8 %49 to i32
  %51 = icmp eq i32 %50, 2
  br i1 %51, label %52, label %59
52:
  %53 = load ptr, ptr %10, align 4
  %54 = load ptr, ptr %5, align 4
  %55 = call ptr @place_of(ptr noundef %54, ptr noundef %53)
  store ptr %55, ptr %11, align 4
  %56 = load ptr, ptr %11, align 4
  %57 = load ptr, ptr %11, align 4
  %58 = load ptr, ptr %6, align 4
  call void @add_stack_root(ptr noundef %58, ptr noundef %57, ptr noundef %56)
  br label %40, !llvm.loop !30
59:
  %60 = load ptr, ptr %8, align 4
  %61 = getelementptr inbounds nuw %struct.Location, ptr %60, i32 1
  store ptr %61, ptr %8, align 4
  store ptr %60, ptr %12, align 4
  %62 = load ptr, ptr %10, align 4
  %63 = getelementptr inbounds nuw %struct.Location, ptr %62, i32 0, i32 0
  %64 = load i8, ptr %63, align 4
  %65 = zext i8 %64 to i32
  %66 = icmp sge i32 %65, 4
  br i1 %66, label %67, label %68
67:
  br label %40, !llvm.loop !30
68:
  %69 = load ptr, ptr %10, align 4
  %70 = load ptr, ptr %5, align 4
  %71 = call ptr @place_of(ptr noundef %70, ptr noundef %69)
  store ptr %71, ptr %13, align 4
  %72 = load ptr, ptr %12, align 4
  %73 = getelementptr inbounds nuw %struct.Location, ptr %72, i32 0, i32 0
  %74 = load i8, ptr %73, align 4
  %75 = zext i8 %74 to i32
  %76 = icmp slt i32 %75, 4
  br i1 %76, label %77, label %99
77:
  store i32 0, ptr %14, align 4
  br label %78
78:
  %79 = load i32, ptr %14, align 4
  %80 = load ptr, ptr %12, align 4
  %81 = getelementptr inbounds nuw %struct.Location, ptr %80, i32 0, i32 2
  %82 = load i16, ptr %81, align 2
  %83 = zext i16 %82 to i32
  %84 = icmp ult i32 %79, %83
  br i1 %84, label %85, label %98
85:
  %86 = load ptr, ptr %12, align 4
  %87 = load ptr, ptr %5, align 4
  %88 = call ptr @place_of(ptr noundef %87, ptr noundef %86)
  %89 = load i32, ptr %14, align 4
  %90 = getelementptr inbounds nuw i8, ptr %88, i32 %89
  %91 = load ptr, ptr %13, align 4
  %92 = load i32, ptr %14, align 4
  %93 = getelementptr inbounds nuw i8, ptr %91, i32 %92
  %94 = load ptr, ptr %6, align 4
  call void @add_stack_root(ptr noundef %94, ptr noundef %93, ptr noundef %90)
  br label %95
95:
  %96 = load i32, ptr %14, align 4
  %97 = add i32 %96, 4
  store i32 %97, ptr %14, align 4
  br label %78, !llvm.loop !31
98:
  br label %110
99:
  %100 = load ptr, ptr %13, align 4
  %101 = call i32 @read_word(ptr noundef %100)
  %102 = inttoptr i32 %101 to ptr
  %103 = load ptr, ptr %12, align 4
  %104 = getelementptr inbounds nuw %struct.Location, ptr %103, i32 0, i32 5
  %105 = load i32, ptr %104, align 4
  %106 = getelementptr inbounds i8, ptr %102, i32 %105
  store ptr %106, ptr %15, align 4
  %107 = load ptr, ptr %15, align 4
  %108 = load ptr, ptr %15, align 4
  %109 = load ptr, ptr %6, align 4
  call void @add_stack_root(ptr noundef %109, ptr noundef %108, ptr noundef %107)
  br label %110
110:
  br label %40, !llvm.loop !30
111:
  ret void
}
define internal ptr @find_record(i32 noundef %0) #0 {
  %2 = alloca i32, align 4
  %3 = alloca %struct.Site, align 4
  %4 = alloca ptr, align 4
  store i32 %0, ptr %2, align 4
  %5 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 0
  %6 = load i32, ptr %2, align 4
  store i32 %6, ptr %5, align 4
  %7 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 1
  store ptr null, ptr %7, align 4
  %8 = load i32, ptr @site_count, align 4
  %9 = icmp ne i32 %8, 0
  br i1 %9, label %10, label %14
10:
  %11 = load i32, ptr @site_count, align 4
  %12 = load ptr, ptr @sites, align 4
  %13 = call ptr @bsearch(ptr noundef %3, ptr noundef %12, i32 noundef %11, i32 noundef 8, ptr noundef @compare_sites)
  br label %15
14:
  br label %15
15:
  %16 = phi ptr [ %13, %10 ], [ null, %14 ]
  store ptr %16, ptr %4, align 4
  %17 = load ptr, ptr %4, align 4
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %23
19:
  %20 = load ptr, ptr %4, align 4
  %21 = getelementptr inbounds nuw %struct.Site, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 4
  br label %24
23:
  br label %24
24:
  %25 = phi ptr [ %22, %19 ], [ null, %23 ]
  ret ptr %25
}
define internal ptr @place_of(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 4
  %4 = alloca ptr, align 4
  store ptr %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %5 = load ptr, ptr %3, align 4
  %6 = getelementptr inbounds nuw %struct.Location, ptr %5, i32 0, i32 0
  %7 = load i8, ptr %6, align 4
  %8 = zext i8 %7 to i32
  %9 = icmp eq i32 %8, 1
  br i1 %9, label %10, label %11
10:
  call void @fail(ptr noundef @"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
11:
  %12 = load ptr, ptr %3, align 4
  %13 = getelementptr inbounds nuw %struct.Location, ptr %12, i32 0, i32 3
  %14 = load i16, ptr %13, align 4
  %15 = zext i16 %14 to i32
  %16 = load ptr, ptr %4, align 4
  %17 = call i32 @frame_register(ptr noundef %16, i32 noundef %15)
  %18 = load ptr, ptr %3, align 4
  %19 = getelementptr inbounds nuw %struct.Location, ptr %18, i32 0, i32 5
  %20 = load i32, ptr %19, align 4
  %21 = add i32 %17, %20
  %22 = inttoptr i32 %21 to ptr
  ret ptr %22
}
define internal void @add_stack_root(ptr noundef %0, ptr noundef %1, ptr noundef %2) #0 {
  %4 = alloca ptr, align 4
  %5 = alloca ptr, align 4
  %6 = alloca ptr, align 4
  %7 = alloca i32, align 4
  %8 = alloca %struct.Root, align 4
  store ptr %2, ptr %4, align 4
  store ptr %1, ptr %5, align 4
  store ptr %0, ptr %6, align 4
  %9 = load ptr, ptr %5, align 4
  %10 = call i32 @read_word(ptr noundef %9)
  store i32 %10, ptr %7, align 4
  %11 = load i32, ptr %7, align 4
  %12 = icmp ne i32 %11, 0
  br i1 %12, label %14, label %13
13:
  br label %41
14:
  %15 = load ptr, ptr %6, align 4
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %15, i32 0, i32 1
  %17 = load i32, ptr %16, align 4
  %18 = load ptr, ptr %6, align 4
  %19 = getelementptr inbounds nuw %struct.Roots, ptr %18, i32 0, i32 0
  %20 = load ptr, ptr %19, align 4
  %21 = call ptr @with_room(ptr noundef %20, i32 noundef %17, i32 noundef 12)
  %22 = load ptr, ptr %6, align 4
  %23 = getelementptr inbounds nuw %struct.Roots, ptr %22, i32 0, i32 0
  store ptr %21, ptr %23, align 4
  %24 = load ptr, ptr %6, align 4
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %24, i32 0, i32 0
  %26 = load ptr, ptr %25, align 4
  %27 = load ptr, ptr %6, align 4
  %28 = getelementptr inbounds nuw %struct.Roots, ptr %27, i32 0, i32 1
  %29 = load i32, ptr %28, align 4
  %30 = add i32 %29, 1
  store i32 %30, ptr %28, align 4
  %31 = getelementptr inbounds nuw %struct.Root, ptr %26, i32 %29
  %32 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 0
  %33 = load ptr, ptr %4, align 4
  store ptr %33, ptr %32, align 4
  %34 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 1
  %35 = load i32, ptr %7, align 4
  store i32 %35, ptr %34, align 4
  %36 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 2
  %37 = load ptr, ptr %4, align 4
  %38 = call i32 @read_word(ptr noundef %37)
  %39 = load i32, ptr %7, align 4
  %40 = sub i32 %38, %39
  store i32 %40, ptr %36, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %31, ptr align 4 %8, i32 12, i1 false)
  br label %41
41:
  ret void
}
define internal i32 @read_word(ptr noundef %0) #0 {
  %2 = alloca ptr, align 4
  %3 = alloca i32, align 4
  store ptr %0, ptr %2, align 4
  %4 = load ptr, ptr %2, align 4
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %3, ptr align 1 %4, i32 4, i1 false)
  %5 = load i32, ptr %3, align 4
  ret i32 %5
}
declare dso_local ptr @bsearch(ptr noundef, ptr noundef, i32 noundef, i32 noundef, ptr noundef) #3
define internal i32 @frame_register(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 4
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 4
  %5 = load i32, ptr %3, align 4
  %6 = icmp ne i32 %5, 5
  br i1 %6, label %7, label %8
7:
  call void @fail(ptr noundef @"??_C@_0EA@CMENONNJ@a?5stack?5map?5has?5a?5root?5that?5is?5n@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #10
  unreachable
8:
  %9 = load ptr, ptr %4, align 4
  %10 = ptrtoint ptr %9 to i32
  ret i32 %10
}
attributes #0 = { nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { noinline nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #7 = { allocsize(1) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #8 = { noreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="i686" "target-features"="+cmov,+cx8,+x87" "tune-cpu"="generic" }
attributes #9 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #10 = { noreturn }
attributes #11 = { allocsize(1) }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: NoDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "runtime/runtime.c", directory: ".")
!2 = !{i32 1, !"NumRegisterParameters", i32 0}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 2}
!5 = !{i32 7, !"frame-pointer", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = !{i8 0, i8 2}
!8 = !{}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!13 = distinct !{!13, !10}
!14 = distinct !{!14, !10}
!15 = distinct !{!15, !10}
!16 = distinct !{!16, !10}
!17 = distinct !{!17, !10}
!18 = distinct !{!18, !10}
!19 = distinct !{!19, !10}
!20 = distinct !{!20, !10}
!21 = distinct !{!21, !10}
!22 = distinct !{!22, !10}
!23 = distinct !{!23, !10}
!24 = distinct !{!24, !10}
!25 = distinct !{!25, !10}
!26 = distinct !{!26, !10}
!27 = distinct !{!27, !10}
!28 = distinct !{!28, !10}
!29 = distinct !{!29, !10}
!30 = distinct !{!30, !10}
!31 = distinct !{!31, !10}
