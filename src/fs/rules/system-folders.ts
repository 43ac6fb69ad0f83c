// The folders that no workspace may change. The logic is in system.ts.

/** Never written, on Unix or macOS. */
export const POSIX_SYSTEM_FOLDERS: readonly string[] = [
  '/bin',
  '/boot',
  '/dev',
  '/efi',
  '/etc',
  '/lib',
  '/lib32',
  '/lib64',
  '/libexec',
  '/libx32',
  '/nix/store',
  '/proc',
  '/run',
  '/sbin',
  '/snap',
  '/sys',
  '/usr',
  '/var/db',
  '/var/lib/apt',
  '/var/lib/dpkg',
  '/var/lib/pacman',
  '/var/lib/rpm',
  '/var/lib/systemd',
  '/var/run',
  '/var/spool/cron',
  '/Applications',
  '/Library',
  '/System',
  '/private/etc',
  '/private/var/at',
  '/private/var/db',
  '/private/var/run',
];

/** Places below those where people keep their own work, by the custom of a system or of container images. */
export const POSIX_USER_FOLDERS: readonly string[] = [
  '/dev/shm',
  '/run/media',
  '/usr/app',
  '/usr/home',
  '/usr/local/src',
  '/usr/share/nginx/html',
  '/usr/src/app',
];

/** Never written, at the top of any Windows drive. In lower case. */
export const WINDOWS_SYSTEM_FOLDERS: readonly string[] = [
  '$recycle.bin',
  'boot',
  'efi',
  'program files',
  'program files (arm)',
  'program files (x86)',
  'programdata',
  'recovery',
  'system volume information',
  'windows',
];
