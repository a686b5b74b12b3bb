#!/bin/sh
# Builds Debian 12 with cloud-init and the guest agent in the current folder, as image.qcow2.
set -eu

packages=linux-image-cloud-amd64,systemd-sysv,udev,dbus,cloud-init,cloud-guest-utils,netplan.io
packages=$packages,openssh-server,sudo,qemu-guest-agent,e2fsprogs,fdisk,iproute2,iputils-ping

# In a mount namespace, so that a build that is killed leaves nothing mounted.
unshare --mount mmdebstrap --quiet --variant=apt --include="$packages" \
  --dpkgopt=force-unsafe-io \
  --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
  --customize-hook='chroot "$1" systemctl --quiet enable systemd-networkd' \
  bookworm root

# As in any cloud image, each guest makes its own.
rm root/etc/ssh/ssh_host_*
: >root/etc/machine-id
: >root/etc/resolv.conf
echo debian >root/etc/hostname
echo '127.0.0.1 localhost' >root/etc/hosts
echo 'LABEL=root / ext4 defaults 0 1' >root/etc/fstab
# The image has no locales to generate.
printf 'datasource_list: [NoCloud]\nlocale: false\n' >root/etc/cloud/cloud.cfg.d/90-lab.cfg

# A boot partition of 63 MiB, and then the root, which cloud-init grows.
truncate -s 1G disk.raw
printf '1MiB,63MiB,e,*\n64MiB,,83\n' | sfdisk --quiet disk.raw
dd if=/usr/lib/syslinux/mbr/mbr.bin of=disk.raw conv=notrunc status=none
mkfs.vfat -F 16 -h 2048 --offset 2048 disk.raw $((63 * 1024)) >/dev/null 2>&1
syslinux --offset $((1024 * 1024)) --install disk.raw
cat >syslinux.cfg <<END
DEFAULT debian
LABEL debian
LINUX linux
APPEND initrd=initrd root=LABEL=root console=tty0 console=ttyS0 no_timer_check mitigations=off
END
mv root/boot/vmlinuz-* linux
mv root/boot/initrd.img-* initrd
mcopy -i disk.raw@@1M linux initrd syslinux.cfg ::
mke2fs -q -t ext4 -L root -d root -E offset=$((64 * 1024 * 1024)) disk.raw 960M
qemu-img convert -O qcow2 disk.raw image.qcow2
