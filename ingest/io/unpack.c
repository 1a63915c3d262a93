#include "ingest/io/unpack.h"

#include "core/base/text.h"
#include "ingest/io/bounds.h"
#include "ingest/io/file_name.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK = 64 * 1024 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

typedef struct {
    LbMemberVisitor visit;
    void *data;
    size_t unpacked;
} Unpacking;

static void unpack(Unpacking *unpacking, const char *member, LbStream *bytes, size_t size,
                   int depth);

/* libarchive does not check gzip's checksum, so zlib reads gzip. */
static bool produce_gunzipped(LbStream *stream, GString *out)
{
    z_stream *zlib = stream->state;
    size_t size, before = out->len;
    zlib->next_in = (const Bytef *)lb_stream_peek(stream->below, 1, &size);
    if (!zlib->total_in && (!size || !*zlib->next_in))
        return false;
    zlib->avail_in = (uInt)MIN(size, CHUNK);
    zlib->next_out = (Bytef *)g_string_set_size(out, before + CHUNK)->str + before;
    zlib->avail_out = CHUNK;
    int code = inflate(zlib, Z_NO_FLUSH);
    lb_stream_skip(stream->below, MIN(size, CHUNK) - zlib->avail_in);
    g_string_truncate(out, before + CHUNK - zlib->avail_out);
    if (code == Z_STREAM_END)
        return inflateReset(zlib) == Z_OK;
    return code == Z_OK ||
           lb_fail(&stream->error, "damaged gzip data: %s", zlib->msg ? zlib->msg : "cut short");
}

static void free_zlib(void *zlib)
{
    inflateEnd(zlib);
    g_free(zlib);
}

static la_ssize_t feed_archive(G_GNUC_UNUSED Archive *archive, void *stream, const void **bytes)
{
    size_t size;
    *bytes = lb_stream_peek(stream, 1, &size);
    lb_stream_skip(stream, size);
    return (la_ssize_t)size;
}

static bool fail_archive(Archive *archive, GError **error)
{
    const char *cause = archive_error_string(archive);
    return lb_fail(error, "damaged archive: %s", cause ? cause : "cut short");
}

static bool produce_member(LbStream *stream, GString *out)
{
    size_t before = out->len;
    la_ssize_t count = archive_read_data(
        stream->state, g_string_set_size(out, before + CHUNK)->str + before, CHUNK);
    g_string_truncate(out, before + (size_t)MAX(count, 0));
    return count < 0 ? fail_archive(stream->state, &stream->error) : count > 0;
}

static bool has_magic(LbStream *bytes, size_t offset, const char *magic)
{
    size_t size;
    const char *head = lb_stream_peek(bytes, offset + strlen(magic), &size);
    return size >= offset && lb_text_after(head + offset, magic);
}

/* libarchive sees only what is plainly packed: it takes an empty or zero-filled log for a tar. */
static bool is_for_libarchive(LbStream *bytes)
{
    enum { TAR_MAGIC_OFFSET = 257 };
    size_t size;
    bool tar = has_magic(bytes, TAR_MAGIC_OFFSET, "ustar") &&
               memchr(lb_stream_peek(bytes, 1, &size), '\0', TAR_MAGIC_OFFSET);
    return tar || has_magic(bytes, 0, "PK\3\4") || has_magic(bytes, 0, "\3757zXZ") ||
           has_magic(bytes, 0, "\x28\xb5\x2f\xfd") || has_magic(bytes, 4, "1AY&SY");
}

static int open_archive(Archive *archive, LbStream *bytes)
{
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    /* A zip is surest read from its index, at the end. */
    int descriptor = has_magic(bytes, 0, "PK") ? lb_stream_seekable_descriptor(bytes) : -1;
    if (descriptor >= 0 && lseek(descriptor, 0, SEEK_SET) == 0)
        return archive_read_open_fd(archive, descriptor, CHUNK);
    return archive_read_open(archive, bytes, NULL, feed_archive, NULL);
}

static void unpack_entry(Unpacking *unpacking, const char *member, Archive *archive,
                         struct archive_entry *entry, int depth)
{
    g_autoptr(LbStream) content = lb_stream_new(produce_member, NULL, archive, NULL);
    const char *name = archive_entry_pathname(entry);
    size_t size = (size_t)MAX(archive_entry_size(entry), 0);
    unpacking->unpacked += MIN(size, LB_LARGEST_ARCHIVE + 1);
    if (archive_format(archive) == ARCHIVE_FORMAT_RAW) {
        unpack(unpacking, member, content, 0, depth + 1);
    } else if (name && unpacking->unpacked <= LB_LARGEST_ARCHIVE) {
        g_autofree char *folder = member ? lb_path_without_extensions(member) : g_strdup("");
        g_autofree char *path = g_strdelimit(g_build_filename(folder, name, NULL), "\\", '/');
        if (archive_entry_hardlink(entry)) {
            content->ended = !lb_fail(&content->error, "a hard link, which cannot be read from a "
                                                       "stream; pack with tar --hard-dereference");
            unpacking->visit(path, content, 0, unpacking->data);
        } else if (archive_entry_filetype(entry) == AE_IFDIR)
            unpacking->visit(path, NULL, 0, unpacking->data);
        else if (archive_entry_filetype(entry) == AE_IFREG)
            unpack(unpacking, path, content, size, depth + 1);
    }
}

static bool unpack_archive(Unpacking *unpacking, const char *member, LbStream *bytes, int depth,
                           GError **error)
{
    g_autoptr(Archive) archive = archive_read_new();
    int code = open_archive(archive, bytes);
    struct archive_entry *entry;
    size_t entries = 0;
    while (code >= ARCHIVE_WARN &&
           (code = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF &&
           code >= ARCHIVE_WARN) {
        unpack_entry(unpacking, member, archive, entry, depth);
        entries++;
        if (archive_format(archive) == ARCHIVE_FORMAT_RAW)
            return true;
        if (unpacking->unpacked > LB_LARGEST_ARCHIVE)
            return lb_fail(error, "unpacks to more than the limit of %zu GiB",
                           LB_LARGEST_ARCHIVE / LB_GIB);
    }
    if (code != ARCHIVE_EOF)
        return fail_archive(archive, error);
    if (!bytes->below)
        return entries || lb_fail(error, "the file is empty");
    /* A tar ends before the checksum of the gzip around it. */
    lb_stream_drain(bytes);
    return !bytes->error || lb_fail(error, "%s", bytes->error->message);
}

static void unpack(Unpacking *unpacking, const char *member, LbStream *bytes, size_t size,
                   int depth)
{
    bool gzip = has_magic(bytes, 0, "\x1f\x8b");
    g_autoptr(LbStream) refusal = lb_stream_of_bytes(NULL, 0);
    if (!gzip && !is_for_libarchive(bytes)) {
        unpacking->visit(member, bytes, size, unpacking->data);
    } else if (depth >= LB_DEEPEST_PACKING) {
        lb_fail(&refusal->error, "packed more than %d times over, which is the limit",
                LB_DEEPEST_PACKING);
    } else if (gzip) {
        z_stream *zlib = g_new0(z_stream, 1);
        inflateInit2(zlib, MAX_WBITS + 16);
        g_autoptr(LbStream) content = lb_stream_new(produce_gunzipped, bytes, zlib, free_zlib);
        unpack(unpacking, member, content, 0, depth + 1);
    } else {
        unpack_archive(unpacking, member, bytes, depth, &refusal->error);
    }
    if (refusal->error)
        unpacking->visit(member, refusal, 0, unpacking->data);
}

void lb_unpack_each(LbStream *bytes, size_t size, LbMemberVisitor visit, void *data)
{
    /* Without a UTF-8 locale libarchive gives no name for a member that is not ASCII. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    unpack(&(Unpacking){visit, data, 0}, NULL, bytes, size, 0);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}
