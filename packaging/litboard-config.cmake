# Defines the target litboard::litboard, which brings GLib with it: the header uses GError.
if(TARGET litboard::litboard)
    return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
pkg_check_modules(LITBOARD_GLIB QUIET IMPORTED_TARGET glib-2.0>=2.68)
if(NOT LITBOARD_GLIB_FOUND)
    set(litboard_FOUND FALSE)
    set(litboard_NOT_FOUND_MESSAGE "litboard needs the development files of GLib 2.68 or later")
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/litboard-targets.cmake")
set_property(TARGET litboard::litboard APPEND PROPERTY INTERFACE_LINK_LIBRARIES PkgConfig::LITBOARD_GLIB)
