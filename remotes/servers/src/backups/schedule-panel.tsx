import { type BackupSchedule, type Server, setBackupSchedule } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  FieldRow,
  formatDateTime,
  NumberField,
  RadioField,
  SelectField,
  SidePanelForm,
  TextField,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { toast } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { localTimeZone, timeZoneOptions, WEEKDAYS } from './calendar.ts'
import { backupsPath } from './rules.ts'

const USUALLY_KEPT = 7

interface Props {
  server: Server
  schedule: BackupSchedule | null
}

export function SchedulePanel({ server, schedule }: Props): ReactNode {
  const { t } = useTranslation('servers')
  const { close } = usePanelRoutes(backupsPath(server))
  const save = useApiMutation(setBackupSchedule)
  const time_zone = schedule?.time_zone ?? localTimeZone()
  const [zones] = useState(() => timeZoneOptions(time_zone))
  const form = useForm({
    schema: setBackupSchedule.body,
    defaults: {
      frequency: schedule?.frequency ?? 'daily',
      weekday: schedule?.weekday ?? 7,
      time: schedule?.time ?? '03:00',
      time_zone,
      keep: schedule?.keep ?? Math.min(USUALLY_KEPT, server.limits.backups ?? Infinity),
    },
    followsDefaults: true,
    submit: (body) => save.mutateAsync({ params: { server: server.id }, body }),
    onSuccess: ({ data }) => {
      const description = t('backups.schedule.savedHint', {
        time: formatDateTime(data.next_run_at),
      })
      toast.success(t('backups.schedule.saved'), { description })
      return close()
    },
  })
  return (
    <SidePanelForm
      form={form}
      title={t('backups.schedule.panel')}
      description={t('backups.schedule.description')}
      submitLabel={t('backups.schedule.save')}
      onClose={close}
    >
      <RadioField
        form={form}
        name="frequency"
        label={t('backups.schedule.frequency')}
        options={['daily', 'weekly'].map((value) => ({
          value,
          label: t(`backups.schedule.${value}`),
        }))}
      />
      <FieldRow>
        {form.watch('frequency') === 'weekly' && (
          <SelectField
            form={form}
            name="weekday"
            label={t('backups.schedule.day')}
            options={WEEKDAYS.map((value) => ({ value, label: t(`backups.weekday.${value}`) }))}
          />
        )}
        <TextField form={form} name="time" label={t('backups.schedule.time')} placeholder="03:00" />
      </FieldRow>
      <SelectField
        form={form}
        name="time_zone"
        label={t('backups.schedule.zone')}
        options={zones}
      />
      <NumberField
        form={form}
        name="keep"
        label={t('backups.schedule.keep')}
        hint={t('backups.schedule.keepHint')}
      />
    </SidePanelForm>
  )
}
