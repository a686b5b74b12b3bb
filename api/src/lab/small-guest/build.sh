#!/bin/sh
# Builds the small guest in the current folder, as image.qcow2: Debian's cloud kernel and busybox,
# on an unpartitioned FAT disk.
set -eu
recipe=$(dirname "$0")

# In the order of loading.
modules='virtio_ring virtio virtio_pci_legacy_dev virtio_pci_modern_dev virtio_pci virtio_blk
  failover net_failover virtio_net virtio_balloon scsi_common scsi_mod virtio_scsi cdrom sr_mod
  isofs fat vfat nls_cp437 nls_ascii button evdev'

kernel=$(apt-cache depends linux-image-cloud-amd64 | awk '/Depends: linux-image/ { print $2 }')
if [ -z "$kernel" ]; then
  echo 'apt knows no linux-image-cloud-amd64. Run apt-get update, on Debian for amd64.' >&2
  exit 1
fi
apt-get download -qq -o APT::Sandbox::User=root "$kernel" busybox-static
for package in *.deb; do dpkg-deb --extract "$package" packages; done

cp -R "$recipe/root" root
(cd root && mkdir bin dev disk lib mnt proc root seed sys tmp)
find packages -path '*/bin/busybox' -exec cp {} root/bin \;
for applet in $(root/bin/busybox --list); do
  [ "$applet" = busybox ] || ln -s busybox "root/bin/$applet"
done
ln -s bin/init root/init
ln -s bin root/sbin

for name in $modules; do
  # A module that is not there is built in.
  file=$(find packages -name "$name.ko" -o -name "$name.ko.xz")
  [ -n "$file" ] || continue
  # Unsigned and without type information, it spares the emulated processor checking either.
  xz --decompress --force --stdout "$file" | head -c -28 |
    LC_ALL=C sed 's/\.BTF\x00/.btf\x00/' >"root/lib/$name.ko"
  echo "$name" >>root/etc/modules
done
(cd root && find . | bin/busybox cpio -o -H newc -R 0:0) >initrd
find packages -name 'vmlinuz*' -exec cp {} linux \;

mkfs.vfat -C -s 32 -n GUEST disk.raw 131072 >/dev/null
syslinux --install disk.raw
printf 'DEFAULT guest\nLABEL guest\nLINUX linux\nAPPEND initrd=initrd %s\n' \
  "$(grep -v '^#' "$recipe/kernel-options" | xargs)" >syslinux.cfg
mcopy -i disk.raw linux initrd syslinux.cfg ::
qemu-img convert -O qcow2 disk.raw image.qcow2
