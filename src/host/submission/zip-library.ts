// Only the parts that reading needs, so that the bundle can leave out the rest.
export {
  ERR_INVALID_CRC32,
  ERR_SPLIT_ZIP_FILE,
  isZipFile,
  Reader,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-native.js';
