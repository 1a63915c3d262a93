# What `cmake --install` copies, and the Debian package that `cpack` makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)

install(TARGETS litboard)
install(FILES ${packaging}/litboard.bash RENAME litboard
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE RENAME copyright TYPE DOC)

# The man page is the program's own help, so making it takes a program that runs here.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT ${generated}/litboard.1 VERBATIM
                       DEPENDS litboard ${packaging}/man.cmake ${packaging}/litboard.1.in
                       COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:litboard> -DVERSION=${PROJECT_VERSION}
                               -DOUTPUT=${generated}/litboard.1 -P ${packaging}/man.cmake)
    add_custom_target(man_page ALL DEPENDS ${generated}/litboard.1)
    install(FILES ${generated}/litboard.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

install(DIRECTORY include/litboard TYPE INCLUDE)
install(TARGETS litboard_library EXPORT litboard-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/litboard)
install(EXPORT litboard-targets NAMESPACE litboard:: DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/litboard-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${packaging}/litboard-config.cmake ${generated}/litboard-config-version.cmake
        DESTINATION ${package_folder})

# Relative to the file itself, since --prefix can move it after this is written.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${packaging}/litboard.pc.in ${generated}/litboard.pc @ONLY)
install(FILES ${generated}/litboard.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The litboard developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "audit test results across devices")
set(CPACK_PACKAGE_DESCRIPTION "Reads the results of lit and other test runners into SQLite, and reports what was
really tested, on which device, and whether a build is ready to release.
Includes the C library and its header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Symbols do not show which SQL the program uses.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libglib2.0-dev, pkg-config")
include(CPack)
