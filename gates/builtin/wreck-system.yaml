version: 1
gates:
  - id: wreck-system
    why: A disk that is overwritten, a system's permissions and a crontab have no undo.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      any:
        - writes: "/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-,mapper/}*/**"
        - shell:
            any:
              - program: dd
                operands: '(^| )of=/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|md|dm-|mapper/)|(^| )of=\S*(?i:PhysicalDrive)\d'
              - program: [ddrescue, bmaptool]
                operands: '^(copy )?\S+ /dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk)'
              - program: ["mkfs*", "newfs*", mke2fs, mkswap, mkdosfs, mkntfs, blkdiscard, pvcreate, pvremove, wipefs, badblocks,
                          fdisk, gdisk, sfdisk, sgdisk, parted, cryptsetup, nvme, hdparm, mdadm]
                operands: '(^| )/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|md|dm-|mapper/|\w+/)'
                not: {any: [{flags: [-h, --help, --no-act]}, {args: "/dev/shm/*"}, {program: ["mkfs*", mke2fs, wipefs], flags: -n}]}
                any:
                  - program: ["mkfs*", "newfs*", mke2fs, mkswap, mkdosfs, mkntfs, blkdiscard, pvcreate, pvremove]
                  - {program: wipefs, flags: [-a, --all, -o, --offset]}
                  - {program: badblocks, flags: -w}
                  - {program: [fdisk, gdisk, sfdisk], not: {flags: [-l, "--list*", -d, --dump, -J, --json, -s, -V]}}
                  - {program: sgdisk, flags: [-Z, -z, "--zap*", -o, --clear, -d, --delete, -n, --new]}
                  - {program: parted, args: [mklabel, mktable, mkpart, rm, resizepart]}
                  - {program: [cryptsetup, nvme], args: [luksFormat, luksErase, erase, format, sanitize]}
                  - {program: [hdparm, mdadm], flags: ["--security-erase*", --create, --zero-superblock]}
              - program: diskutil
                operands: '(?i)^(apfs )?(erase\w*|(zero|random|partition)Disk|secureErase|reformat|delete(Volume|Container))( |$)'
              - {program: [zpool, zfs], subcommand: destroy, not: {flags: -n}}
              - {program: wsl, flags: --unregister} # with the distribution's disk
              - {program: [lvremove, vgremove], not: {flags: [-t, --test, -h, --help]}}
              - program: [chmod, chown, chgrp, setfacl]
                any: [{flags: [-R, --recursive]}, {from: {program: find}}, {via: find}]
                not: {via: [docker, docker-compose, podman]}
                names:
                  - "/{,bin,sbin,boot,dev,etc,lib,lib64,opt,root,srv,usr,var,home,Users,System,Library,Applications,private}"
                  - "/{usr,home,Users,System}/*"
                  - "/{etc/ssh,etc/sudoers.d,etc/ssl,etc/systemd,var/lib,var/log,private/etc,private/var}"
                  - "(?i)/{,mnt/?/}{Windows,Windows/System32,Program Files,Program Files (x86),ProgramData,Users,Users/*}"
                  - "/mnt/?"
                  - "~/."
              - program: Unregister-ScheduledTask
                fed_by: {program: Get-ScheduledTask, max_args: 0, not: {flags: "*"}}
                not: {fed_by: {program: Where-Object}}
              - program: crontab
                any:
                  - flags: -r
                  - any: [{max_args: 0}, {args: "-"}]
                    not: {any: [{flags: [-l, -e, -T, -V, -h, --help]}, {from: {program: crontab, flags: -l}}]}
        # A file replaces the crontab too, unless the line has made it of the present one.
        - shell: {program: crontab, not: {any: [{max_args: 0}, {args: "-"}, {flags: [-T, -n]}]}}
          not: {shell: {program: crontab, flags: -l}}
    ask: >-
      This overwrites a disk, the permissions of the system or the home, or the whole crontab, and nothing can undo that.
      The safe forms are an image file, one folder of the project, and (crontab -l; echo LINE) | crontab -.
    examples:
      - {command: sudo dd if=a.iso of=/dev/sdb, expect: ask}
      - {command: mkfs.ext4 /dev/nvme0n1p2, expect: ask}
      - {command: sudo chown -R me /usr, expect: ask}
      - {command: chmod -R 777 ~, expect: ask}
      - {command: echo '@daily backup' | crontab -, expect: ask}
      - {command: mkfs.ext4 disk.img, expect: pass}
      - {command: sudo fdisk -l /dev/sda, expect: pass}
      - {command: chmod -R u+w build, expect: pass}
      - {command: (crontab -l; echo '@daily backup') | crontab -, expect: pass}
